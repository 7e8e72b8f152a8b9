/* A program's files, in memory, and what is said to its author about them. */
#ifndef MORPION_SERVER_PROGRAMS_BUILDING_FILES_H
#define MORPION_SERVER_PROGRAMS_BUILDING_FILES_H

#include "api/unicode.h"

typedef struct {
    char *path; /* relative, in UTF-8 without control characters; no part of it begins with a dot */
    Buffer bytes;
    bool is_set_aside; /* it is kept, but not built */
} File;

/* All zeroes is empty. */
typedef struct {
    File *items;
    size_t count;
} Files;

/* Copies both. */
void files_add(Files *files, const char *path, Span bytes);
void files_free(Files *files);
/* Puts them in order of their paths. False, with a line in the log, if two cannot both be written.
 */
bool files_sort(Files *files, Buffer *log);

static inline Span file_bytes(const File *file) {
    return (Span){file->bytes.data, file->bytes.size};
}

/* Gives it another name in the same folder. */
void file_rename(File *file, const char *stem, const char *ending);

/* What follows the last slash. */
const char *path_name(const char *path);
int path_count_folders(const char *path);
/* In any letter case. */
bool path_ends_with(const char *path, const char *ending);
/* Whether one of its folders, or the file itself, has a name that fits one of the wildcards, in any
 * letter case. They end with NULL. */
bool path_has_part(const char *path, const char *const wildcards[]);

/* Adds a line to a build's log, and returns false. */
__attribute__((format(printf, 2, 3))) bool tell(Buffer *log, const char *format, ...);

#endif
