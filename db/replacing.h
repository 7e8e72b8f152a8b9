/* Putting a backup in the place of a site's SQLite file, NAME.
 *
 * All work is done on copies, in the folder NAME.restoring. So the backup never changes, a file of
 * an older release can be upgraded in order to be read, and a refusal has touched nothing. One
 * rename then puts the new file in place, and whenever a crash comes, NAME is one whole site. The
 * file that was there stays, as NAME.replaced-DATE. */
#ifndef MORPION_DB_REPLACING_H
#define MORPION_DB_REPLACING_H

#include <sys/stat.h>

#include "db/files.h"
#include "db/store.h"

typedef struct {
    FilePath path, folder;
    FilePath kept_as;      /* "" until something has been set aside */
    int lock, folder_lock; /* the first is -1 if the file is missing */
    struct stat file;      /* whose owner and mode the new one takes */
    int copy_count;
    char error[STORE_ERROR_SIZE]; /* why the last of these functions failed */
} Replacing;

/* Keeps servers and other restores away. It must be ended, even after a failure. */
bool replacing_begin(Replacing *replacing, const char *path);
void replacing_end(Replacing *replacing);

/* A writer's store of the file that is to be put in place, with its restore noted; or NULL. */
Store *replacing_open_backup(Replacing *replacing, const char *backup);
/* For reading the file at `path`, or one that was set aside, with its log. After NULL,
 * `is_damaged` says whether the fault lies in the file, so that nothing can be done about it. */
Store *replacing_open_old(Replacing *replacing, const char *path, bool *is_damaged);
/* The files that earlier restores have set aside after that date, the oldest first. */
FilePaths replacing_list_kept(const Replacing *replacing, int64_t after_at);

/* Once the backup's store is closed. `is_readable`: replacing_open_old could open the file. */
bool replacing_finish(Replacing *replacing, bool is_readable);

#endif
