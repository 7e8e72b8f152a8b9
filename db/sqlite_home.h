/* A SQLite file's home (restores.h) is an empty file beside it, NAME-mark. A server makes a new one
 * when it starts and when it stops, and stores that file's times in the database. So an older copy
 * of the database names a mark that is gone, and a copy of the mark has another time of birth. */
#ifndef MORPION_DB_SQLITE_HOME_H
#define MORPION_DB_SQLITE_HOME_H

#include "db/store.h"

/* Both are for a writer, outside any transaction. */

/* If the database is away from its home, this notes a restore. Only then does a failure fail the
 * store, since otherwise the old mark still serves. */
void sqlite_home_enter(Store *store, const char *path, bool is_new);
/* So that a copy which another program has made meanwhile is known for one. */
void sqlite_home_leave(Store *store, const char *path);

/* For moving a closed database from one path to another, where it is to be at home. `prepare` comes
 * before the move, and leaves the file that is there at home too. False has set errno. */
bool sqlite_home_prepare_move(const char *from, const char *to);
void sqlite_home_finish_move(const char *to);

#endif
