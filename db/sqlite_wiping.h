/* Keeps stale copies of rows out of a SQLite file.
 *
 * With `secure_delete`, SQLite overwrites a row that is deleted. But when it rearranges rows among
 * pages, it leaves their old bytes in the gap between a page's list of cells and the cells. Such a
 * copy outlives the row's erasure, and nothing knows where it is. So this file system, which is
 * otherwise the default one, clears that gap in each page that is written to the file.
 *
 * The log is left alone, since its pages have checksums. log.h empties it instead. */
#ifndef MORPION_DB_SQLITE_WIPING_H
#define MORPION_DB_SQLITE_WIPING_H

/* Its name, for sqlite3_open_v2. Any call of sqlite3_config must come first. */
const char *sqlite_wiping_file_system(void);

#endif
