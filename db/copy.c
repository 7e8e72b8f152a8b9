#include "db/copy.h"

#include <stdio.h>
#include <string.h>

#include "db/driver.h"
#include "db/query.h"
#include "db/schema.h"

enum { MAX_TABLES = 128, MAX_COLUMNS = 64, ROWS_AT_ONCE = 2000, SQL_SIZE = 2200 };

typedef struct {
    Store *from, *to;
    const char *name;
    char select[SQL_SIZE], insert[2 * SQL_SIZE];
    SqlValue row[MAX_COLUMNS];
    int column_count;
    int64_t copied, total;
    CopyProgress progress;
} Copy;

/* The columns are those of the new store, which this release has just made. */
static void describe(Copy *table) {
    Query names = {0}, parameters = {0};
    SqlRows rows = sql_query(table->to, table->to->driver->columns_query, ARGS(TEXT(table->name)));
    while (table->column_count < MAX_COLUMNS && sql_next(&rows)) {
        char parameter[16];
        snprintf(parameter, sizeof parameter, "%s$%d", table->column_count ? ", " : "",
                 table->column_count + 1);
        query_add(&parameters, parameter);
        query_add(&names, table->column_count ? ", " : "");
        query_add(&names, sql_text(&rows));
        const char *type = sql_text(&rows);
        table->row[table->column_count++] = !strcmp(type, "TEXT")   ? TEXT("")
                                            : !strcmp(type, "REAL") ? REAL(0)
                                                                    : INT(0);
    }
    sql_finish(&rows);
    snprintf(table->select, sizeof table->select, "SELECT %s FROM %s", names.sql, table->name);
    snprintf(table->insert, sizeof table->insert, "INSERT INTO %s (%s) VALUES (%s)", table->name,
             names.sql, parameters.sql);
}

/* Says whether there were any. */
static bool copy_rows(Copy *table, const char *sql) {
    int64_t before = table->copied;
    SqlRows rows = sql_query(table->from, sql, NO_ARGS);
    while (!table->to->failed && sql_next(&rows)) {
        for (SqlValue *value = table->row; value < table->row + table->column_count; value++)
            *value = value->kind == SQL_TEXT   ? TEXT(sql_text(&rows))
                     : value->kind == SQL_REAL ? REAL(sql_real(&rows))
                                               : INT(sql_integer(&rows));
        sql_write_one(table->to, table->insert, (SqlArguments){table->row, table->column_count});
        if (++table->copied % ROWS_AT_ONCE == 0 && table->copied < table->total)
            table->progress(table->name, table->copied, table->total);
    }
    sql_finish(&rows);
    return table->copied > before;
}

static void copy_table(Copy *table) {
    char sql[SQL_SIZE + 64];
    describe(table);
    if (store_is_shared(table->from)) { /* libpq would hold all of a query's rows in memory */
        snprintf(sql, sizeof sql, "DECLARE all_%s CURSOR FOR %s", table->name, table->select);
        sql_scalar(table->from, sql, NO_ARGS, 0);
        snprintf(sql, sizeof sql, "FETCH %d FROM all_%s", ROWS_AT_ONCE, table->name);
        while (copy_rows(table, sql))
            continue;
    } else {
        copy_rows(table, table->select);
    }
    if (!table->from->failed && !table->to->failed)
        table->progress(table->name, table->copied, table->total);
}

static void copy_site(Store *from, Store *to) {
    int64_t play_clock_ms = store_load_play_clock(from);
    store_save_play_clock(to, play_clock_ms, 0);
    store_save_date(to, store_load_date(from), play_clock_ms);
    /* The gap in the journal makes any server that is already there start afresh. */
    if (store_is_shared(to))
        sql_write(to,
                  "UPDATE site SET journal_number = journal_number + 1, date_timer_due = 0, "
                  "play_timer_due = 0, work_due_ms = 0",
                  NO_ARGS);
}

Store *store_copy(Store *from, Store *to, CopyProgress progress) {
    const char *tables[MAX_TABLES];
    int64_t totals[MAX_TABLES];
    int count = 0;
    for (const Schema *const *part = schema_parts(); *part; part++)
        for (const Table *const *table = (*part)->tables; table && *table; table++)
            tables[count++] = (*table)->name;
    store_begin(from);
    /* Counting is slow, and PostgreSQL does not let a writer's transaction sit idle. */
    for (int i = 0; i < count; i++) {
        char sql[64];
        snprintf(sql, sizeof sql, "SELECT count(*) FROM %s", tables[i]);
        totals[i] = sql_scalar(from, sql, NO_ARGS, 0);
    }
    store_begin(to);
    if (sql_scalar(to, "SELECT 1 FROM players WHERE computer_level = 0 LIMIT 1", NO_ARGS, 0))
        store_fail(to,
                   "it has players already, and a site can only be copied into an empty database");
    sql_write(to, "DELETE FROM players", NO_ARGS);
    for (int i = 0; i < count && !from->failed && !to->failed; i++)
        copy_table(&(Copy){from, to, tables[i], .total = totals[i], .progress = progress});
    copy_site(from, to);
    Store *failed = store_end(from) ? NULL : from;
    if (failed)
        store_fail(to, "its source failed");
    return store_end(to) || failed ? failed : to;
}
