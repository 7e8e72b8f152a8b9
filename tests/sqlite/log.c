/* SQLite's write-ahead log must start over now and then, whatever readers do. */
#include <criterion/criterion.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "db/sql.h"

enum { ROW_SIZE = 256 * 1024, MOST_ROWS = 1000, RESTARTS_OFFSET = 12 };

static char path[512];
static atomic_int rows_written, reads_begun;
static atomic_bool done;

static Store *open_as(StoreRole role) {
    char error[STORE_ERROR_SIZE];
    Store *store = store_open(path, role, error);
    cr_assert(store, "%s", error);
    return store;
}

/* One of the two is always reading, and stays until the writer has gone past it or is waiting. */
static void *read_in_relay(void *argument) {
    Store **readers = argument;
    for (int turn = 0; !done; turn ^= 1) {
        store_begin(readers[turn]);
        store_load_play_clock(readers[turn]);
        int seen = rows_written;
        if (reads_begun++)
            store_end(readers[!turn]);
        for (int waits = 0; waits < 10 && rows_written < seen + 2; waits++)
            usleep(1000);
    }
    return NULL;
}

static uint32_t count_restarts(void) {
    char log_path[sizeof path + 8];
    snprintf(log_path, sizeof log_path, "%s-wal", path);
    int log = open(log_path, O_RDONLY);
    uint32_t restarts = 0;
    cr_assert_eq(pread(log, &restarts, sizeof restarts, RESTARTS_OFFSET), sizeof restarts);
    close(log);
    return restarts;
}

static void write_row(Store *writer) {
    static char text[ROW_SIZE];
    memset(text, 'a' + rows_written % 26, sizeof text - 1);
    store_begin(writer);
    sql_write_one(writer, "UPDATE players SET password_hash = $1 WHERE pk = 1", ARGS(TEXT(text)));
    cr_assert(store_end(writer), "%s", store_error(writer));
    rows_written++;
}

Test(log, starts_over_although_readers_never_pause) {
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/log-XXXXXX", folder ? folder : "/tmp");
    close(mkstemp(path));
    Store *writer = open_as(STORE_WRITER),
          *readers[] = {open_as(STORE_READER), open_as(STORE_READER)};
    write_row(writer);
    pthread_t relay;
    pthread_create(&relay, NULL, read_in_relay, readers);
    while (!reads_begun)
        usleep(1000);
    uint32_t before = count_restarts();
    while (count_restarts() == before && rows_written < MOST_ROWS)
        write_row(writer);
    cr_expect_lt(rows_written, MOST_ROWS, "the log only grew");
    done = true;
    pthread_join(relay, NULL);
    store_close(readers[0]);
    store_close(readers[1]);
    store_close(writer);
    unlink(path);
}
