/* Files in the test's temporary directory, which is removed when the test ends. */
#ifndef MORPION_TESTS_FILES_H
#define MORPION_TESTS_FILES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *data; /* followed by a NUL */
    size_t size;
} Bytes;

const char *scratch_directory(void);
/* A path ending in `name` that no other call returns. Nothing is created there. */
const char *scratch_path(const char *name);

bool file_exists(const char *path);
/* Fails the test if the file cannot be read. */
Bytes file_read(const char *path);
void file_write(const char *path, const char *content);
void file_write_bytes(const char *path, Bytes content);
/* Whether the file holds exactly these bytes. */
bool file_equals(const char *path, Bytes expected);

#endif
