/* SQLite's own `secure_delete` leaves behind the copies that it makes in moving rows about. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/log.h"
#include "db/sql.h"
#include "tests/db/fixture.h"

enum { ROWS = 3000, LONGEST_FILE = 8 << 20 };

static const char *location;

static void open_file(void) {
    char error[STORE_ERROR_SIZE];
    store = store_open(location = fixture_new_location(), STORE_WRITER, error);
    cr_assert(store, "%s", error);
}

TestSuite(wiping, .init = open_file, .fini = fixture_close);

/* The store is never used again with locks that matter, so the file may be opened beside it. */
static int count_in(const char *suffix, const char *word) {
    char path[600], *bytes = malloc(LONGEST_FILE);
    snprintf(path, sizeof path, "%s%s", location, suffix);
    FILE *file = fopen(path, "rb");
    cr_assert(file && bytes);
    const char *end = bytes + fread(bytes, 1, LONGEST_FILE, file);
    fclose(file);
    int count = 0;
    for (const char *at = bytes; (at = memmem(at, (size_t)(end - at), word, strlen(word))); at++)
        count++;
    free(bytes);
    return count;
}

static void run(const char *sql) {
    sql_script(store, sql);
    cr_assert_not(store_failed(store), "%s", store_error(store));
}

Test(wiping, no_copy_of_an_erased_text_stays_in_the_file_or_comes_back_into_the_log) {
    if (store_is_shared(store))
        cr_skip_test("it is about SQLite's file");
    run("CREATE TABLE words (place INTEGER PRIMARY KEY, word TEXT, visits INTEGER DEFAULT 2)");
    run("PRAGMA cache_size = -8000");
    store_begin(store);
    for (int64_t i = 0; i < ROWS; i++) /* in no order, and a few with overflow pages */
        sql_write(store, "INSERT INTO words (place, word) VALUES ($1, printf('%*s', $2, $3))",
                  ARGS(INT(i * 7919 % 10007), INT(i % 500 == 1 ? 9000 : i * 31 % 200),
                       TEXT(i % 2 ? "erased" : "public")));
    for (int64_t i = 0; i < ROWS; i++) /* they grow, as matches do */
        sql_write(store,
                  "UPDATE words SET word = printf('%*s', length(word) + $2, word) WHERE place = $1",
                  ARGS(INT(i * 7919 % 10007), INT(i * 17 % 300)));
    cr_assert(store_end(store), "%s", store_error(store));

    run("UPDATE words SET word = '' WHERE word LIKE '%erased'");
    cr_assert(store_empty_log(store, 0));
    cr_expect_eq(count_in("", "erased"), 0);
    run("UPDATE words SET visits = 3");
    cr_expect_eq(count_in("-wal", "erased"), 0);

    char verdict[64];
    sql_scalar_text(store, "PRAGMA integrity_check", NO_ARGS, verdict, sizeof verdict);
    cr_expect_str_eq(verdict, "ok");
    cr_expect_eq(
        sql_scalar(store, "SELECT count(*) FROM words WHERE ltrim(word) = 'public'", NO_ARGS, 0),
        ROWS / 2);
}

/* Only a tree's page has a gap. */
Test(wiping, bytes_that_look_like_the_start_of_a_page_are_kept) {
    if (store_is_shared(store))
        cr_skip_test("it is about SQLite's file");
    enum { SIZE = 100000 };
    static char blob[SIZE];
    for (int i = 0; i < SIZE; i++)
        blob[i] = "\15\0\0\0\1\17\1"[i % 7];
    run("CREATE TABLE blobs (bytes BLOB)");
    sql_write(store, "INSERT INTO blobs VALUES ($1)", ARGS(BYTES(blob, SIZE)));
    cr_assert(store_empty_log(store, 0));
    cr_expect(sql_scalar(store, "SELECT bytes = $1 FROM blobs", ARGS(BYTES(blob, SIZE)), 0));
}
