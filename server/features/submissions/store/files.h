/* The bytes of programs, found by their digest and kept in parts.
 *
 * A file grows and shrinks only at its end, one part at a time. So whatever is there is always the
 * right beginning, and any request with the same bytes, on any server, can go on from there. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_FILES_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_STORE_FILES_H

#include "db/records.h"
#include "db/schema.h"

enum { FILE_PART_SIZE = 128 * 1024 };

typedef struct {
    int64_t key;
    char sha256[RECORD_SHA256_SIZE];
    int64_t size;
    int part_count; /* so far */
} StoredFile;

static inline bool file_is_whole(const StoredFile *file) {
    return (int64_t)file->part_count * FILE_PART_SIZE >= file->size;
}

extern const Table PROGRAM_FILES, PROGRAM_PARTS;

/* Adds it without any part, if it is not there. */
StoredFile store_ensure_file(Store *store, const char *sha256, int64_t size);
bool store_load_file(Store *store, int64_t key, StoredFile *file);
bool store_load_next_file(Store *store, int64_t after_key, StoredFile *file);
bool store_file_is_used(Store *store, int64_t key);

/* `whole` is all of the file's bytes. */
void store_add_next_part(Store *store, StoredFile *file, const char *whole);
/* Adds it to `out`. False if it is not there. */
bool store_load_part(Store *store, const char *sha256, int number, Buffer *out);
/* With the last part goes the file. Returns whether any is left. */
bool store_remove_last_part(Store *store, StoredFile *file);

#endif
