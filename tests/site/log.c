/* SQLite's write-ahead log must start over now and then, whatever readers do. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "db/sql.h"
#include "tests/site/fixture.h"

enum { ROW_SIZE = 256 * 1024, MOST_ROWS = 1000, RESTARTS_OFFSET = 12 };

static atomic_int rows_written;
static atomic_bool done;

TestSuite(log, .init = fixture_open, .fini = fixture_close, .timeout = SITE_TIMEOUT_S);

/* Each read lasts until the writer has gone past it, however long a writer that waited might. */
static void read_again_and_again(PoolJob *job, void *store) {
    store_begin(store);
    store_load_play_clock(store);
    for (int seen = rows_written; rows_written < seen + 3 && !done;)
        usleep(1000);
    store_end(store);
    if (!done)
        pool_submit(site->readers, job, 0);
}

static uint32_t count_restarts(void) {
    char log_path[sizeof site_path + 8];
    snprintf(log_path, sizeof log_path, "%s-wal", site_path);
    int log = open(log_path, O_RDONLY);
    uint32_t restarts = 0;
    cr_assert_eq(pread(log, &restarts, sizeof restarts, RESTARTS_OFFSET), sizeof restarts);
    close(log);
    return restarts;
}

static void write_row(Step *step, Txn *txn) {
    (void)step;
    static char text[ROW_SIZE];
    memset(text, 'a' + rows_written % 26, sizeof text - 1);
    sql_write_one(txn->store, "UPDATE players SET password_hash = $1 WHERE pk = 1",
                  ARGS(TEXT(text)));
}

Test(log, starts_over_although_readers_never_pause) {
    static PoolJob reads[SITE_READERS];
    uint32_t before = 0;
    for (; rows_written < MOST_ROWS && (!rows_written || count_restarts() == before);
         rows_written++) {
        cr_assert_eq(await(submit(&(Step){write_row})), 0);
        before = rows_written ? before : count_restarts();
        if (rows_written <
            SITE_READERS) { /* one row apart, so that one of them is always reading */
            reads[rows_written].work = read_again_and_again;
            pool_submit(site->readers, &reads[rows_written], 0);
        }
    }
    done = true;
    cr_expect_lt(rows_written, MOST_ROWS, "the log only grew");
}
