#include "tests/support/erased.h"

#include <string.h>

#include "tests/support/database.h"

enum { PROMISED_MS = 60000 };

static Bytes dump(const char *url) {
    const char *path = scratch_path("dump.sql");
    const char *schema = text_replace(ask_sql(url, "SELECT current_schema()"), "\n", "");
    expect_exit(process_start(WORDS("pg_dump", "--schema", schema, "--file", path, url), NULL), 0);
    return file_read(path);
}

/* The log is read first, since pages go from there to the file. */
Bytes stored_bytes(const char *db) {
    if (strstr(db, "://"))
        return dump(db);
    const char *log_path = text("%s-wal", db);
    Bytes log = file_exists(log_path) ? file_read(log_path) : (Bytes){""}, file = file_read(db);
    char *both = scope_alloc(log.size + file.size + 1);
    memcpy(mempcpy(both, log.data, log.size), file.data, file.size);
    return (Bytes){both, log.size + file.size};
}

bool bytes_hold(Bytes bytes, const char *word) {
    const char *hex = "";
    for (const char *at = word; *at; at++)
        hex = text("%s%02x", hex, (unsigned char)*at);
    return memmem(bytes.data, bytes.size, word, strlen(word)) ||
           memmem(bytes.data, bytes.size, hex, strlen(hex));
}

void expect_stored(const char *db, const char *const words[]) {
    for (Bytes bytes = stored_bytes(db); *words; words++)
        require(bytes_hold(bytes, *words), "\"%s\" is not stored", *words);
}

static const char *first_stored(const char *db, const char *const words[]) {
    Bytes bytes = stored_bytes(db);
    while (*words && !bytes_hold(bytes, *words))
        words++;
    return *words;
}

void await_erased(const char *db, const char *const words[]) {
    long start_ms = now_ms();
    for (const char *word; (word = first_stored(db, words));
         sleep_ms(100 + (int)(now_ms() - start_ms) / 10))
        require(now_ms() - start_ms < PROMISED_MS, "\"%s\" is still stored", word);
}
