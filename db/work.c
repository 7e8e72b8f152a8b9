#include "db/work.h"

#include "db/columns.h"

static const Column WORK_COLUMNS[] = {
    {"kind", MEMBER(Work, kind), KEY}, {"subject", MEMBER(Work, subject), KEY},
    {"stage", MEMBER(Work, stage)},    {"leases", MEMBER(Work, leases)},
    {"due_ms", MEMBER(Work, due_ms)},  {0},
};
const Table WORK = {"work", WORK_COLUMNS};

bool store_load_work(Store *store, int kind, int64_t subject, Work *work) {
    return rows_first(rows_query(store, &WORK,
                                 "SELECT {columns} FROM work WHERE kind = $1 AND subject = $2",
                                 ARGS(INT(kind), INT(subject))),
                      work);
}

void store_add_work(Store *store, const Work *work) {
    rows_write_any(store, &WORK, "{insert} ON CONFLICT (kind, subject) DO NOTHING", work, NO_ARGS);
}

void store_save_work(Store *store, const Work *work) {
    rows_write(store, &WORK, "{upsert}", work, NO_ARGS);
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
