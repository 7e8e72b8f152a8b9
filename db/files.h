/* What backups and restores both do with whole files. One that returns false has set errno. */
#ifndef MORPION_DB_FILES_H
#define MORPION_DB_FILES_H

#include <limits.h>

#include "db/types.h"

/* It is longer than any path that the system takes, so one that was cut short names no file. */
typedef struct {
    char text[PATH_MAX + 1];
} FilePath;

__attribute__((format(printf, 1, 2))) FilePath files_path(const char *format, ...);
FilePath files_folder_of(const char *path);

/* A date for a file's name, in UTC: "2026-12-24T031500.250Z". Such names sort by their dates. */
typedef struct {
    char text[48];
} FileStamp;

FileStamp files_stamp(int64_t at);
/* What fnmatch knows one by. */
#define FILE_STAMP_PATTERN                                                                         \
    "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]T[0-9][0-9][0-9][0-9][0-9][0-9].[0-9][0-9][0-9]Z"

typedef struct {
    FilePath *items; /* the caller frees it */
    size_t count;
} FilePaths;

/* Those in the folder whose names are `prefix` and then something that fits the pattern, in the
 * order of their names. None if the folder cannot be read. */
FilePaths files_list(const char *folder, const char *prefix, const char *pattern);

/* It never replaces a file. The draft may keep its old name too. */
bool files_give_name(const char *draft, const char *path);
bool files_sync_folder_of(const char *path);

/* By SQLite's own check of every page. False says what it found. */
bool files_is_sound(const char *path, char damage[STORE_ERROR_SIZE]);

#endif
