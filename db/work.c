#include "db/work.h"

#include "db/columns.h"

bool store_load_work(Store *store, int kind, int64_t subject, Work *work) {
    SqlRows rows =
        sql_query(store, "SELECT stage, leases, due_ms FROM work WHERE kind = $1 AND subject = $2",
                  ARGS(INT(kind), INT(subject)));
    if (!sql_next(&rows))
        return false;
    *work = (Work){kind, subject, .stage = sql_integer(&rows)};
    work->leases = (int)sql_integer(&rows);
    work->due_ms = sql_integer(&rows);
    sql_finish(&rows);
    return true;
}

#define INSERT_WORK "INSERT INTO work VALUES ($1, $2, $3, $4, $5) ON CONFLICT (kind, subject) DO "

static void write_work(Store *store, const char *sql, const Work *work) {
    sql_write(store, sql,
              ARGS(INT(work->kind), INT(work->subject), INT(work->stage), INT(work->leases),
                   INT(work->due_ms)));
}

void store_add_work(Store *store, const Work *work) {
    write_work(store, INSERT_WORK "NOTHING", work);
}

void store_save_work(Store *store, const Work *work) {
    write_work(store, INSERT_WORK "UPDATE SET stage = $3, leases = $4, due_ms = $5", work);
}

void store_remove_work(Store *store, const Work *work) {
    sql_write(store, "DELETE FROM work WHERE kind = $1 AND subject = $2 AND stage = $3",
              ARGS(INT(work->kind), INT(work->subject), INT(work->stage)));
}

DueList store_list_work(Store *store, size_t limit) {
    return columns_due_list(
        sql_query(store, "SELECT kind, subject, due_ms FROM work ORDER BY due_ms LIMIT $1",
                  ARGS(INT((int64_t)limit))));
}

void store_end_leases(Store *store) {
    if (sql_scalar(store, "SELECT 1 FROM work WHERE leases > 0 LIMIT 1", NO_ARGS, 0))
        sql_write(store, "UPDATE work SET leases = 0, due_ms = 0 WHERE leases > 0", NO_ARGS);
}
