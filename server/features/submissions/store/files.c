#include "server/features/submissions/store/files.h"

#include <stdio.h>
#include <sys/param.h>

#include "db/rows.h"
#include "server/features/submissions/store/usage.h"

static const Column FILE_COLUMNS[] = {
    {"pk", MEMBER(StoredFile, key), KEY},
    {"sha256", MEMBER(StoredFile, sha256), FIXED},
    {"size", MEMBER(StoredFile, size), FIXED},
    {"part_count", MEMBER(StoredFile, part_count)},
    {0},
};
const Table PROGRAM_FILES = {"program_files", FILE_COLUMNS};
const Table PROGRAM_PARTS = {"program_parts", COLUMNS({"file", .use = KEY}, {"number", .use = KEY},
                                                      {"bytes", COLUMN_BYTES})};

static bool find(Store *store, const char *sql, SqlValue value, StoredFile *file) {
    return rows_first(rows_query(store, &PROGRAM_FILES, sql, ARGS(value)), file);
}

static void save_part_count(Store *store, const StoredFile *file) {
    rows_write(store, &PROGRAM_FILES, "UPDATE program_files SET {changes} WHERE {key}", file,
               NO_ARGS);
}

StoredFile store_ensure_file(Store *store, const char *sha256, int64_t size) {
    StoredFile file = {.size = size};
    if (find(store, "SELECT {columns} FROM program_files WHERE sha256 = $1", TEXT(sha256), &file))
        return file;
    file.key = sql_scalar(store, "SELECT max(pk) FROM program_files", NO_ARGS, 0) + 1;
    snprintf(file.sha256, sizeof file.sha256, "%s", sha256);
    rows_write(store, &PROGRAM_FILES, "{insert}", &file, NO_ARGS);
    store_add_usage(store, (Usage){USAGE_SITE_FILES}, size);
    return file;
}

bool store_load_file(Store *store, int64_t key, StoredFile *file) {
    return find(store, "SELECT {columns} FROM program_files WHERE pk = $1", INT(key), file);
}

bool store_load_next_file(Store *store, int64_t after_key, StoredFile *file) {
    return find(store, "SELECT {columns} FROM program_files WHERE pk > $1 ORDER BY pk LIMIT 1",
                INT(after_key), file);
}

bool store_file_is_used(Store *store, int64_t key) {
    return sql_scalar(store,
                      "SELECT 1 FROM programs WHERE " SET_AND_IS("file") "$1 ORDER BY file LIMIT 1",
                      ARGS(INT(key)), 0);
}

void store_add_next_part(Store *store, StoredFile *file, const char *whole) {
    int64_t start = (int64_t)file->part_count * FILE_PART_SIZE;
    sql_write_one(store, "INSERT INTO program_parts VALUES ($1, $2, $3)",
                  ARGS(INT(file->key), INT(file->part_count),
                       BYTES(whole + start, MIN(file->size - start, FILE_PART_SIZE))));
    file->part_count++;
    save_part_count(store, file);
}

/* By its digest, since a download takes many transactions, and a key may be used again. */
bool store_load_part(Store *store, const char *sha256, int number, Buffer *out) {
    SqlRows rows = sql_query(store,
                             "SELECT bytes FROM program_parts WHERE number = $2"
                             " AND file = (SELECT pk FROM program_files WHERE sha256 = $1)",
                             ARGS(TEXT(sha256), INT(number)));
    bool found = sql_next(&rows);
    if (found)
        sql_add_bytes(&rows, out);
    sql_finish(&rows);
    return found;
}

bool store_remove_last_part(Store *store, StoredFile *file) {
    file->part_count--;
    sql_write(store, "DELETE FROM program_parts WHERE file = $1 AND number = $2",
              ARGS(INT(file->key), INT(file->part_count)));
    if (file->part_count > 0) {
        save_part_count(store, file);
        return true;
    }
    sql_write_one(store, "DELETE FROM program_files WHERE pk = $1", ARGS(INT(file->key)));
    store_add_usage(store, (Usage){USAGE_SITE_FILES}, -file->size);
    return false;
}
