#include "db/copy.h"

#include <stdio.h>
#include <stdlib.h>

#include "db/backup_date.h"
#include "db/list.h"
#include "db/restores.h"
#include "db/schema.h"
#include "db/sql.h"

enum { ROWS_AT_ONCE = 2000, ROWS_OF_BYTES_AT_ONCE = 100 };

/* Of one table. Its values pass as the database has them, so nothing is checked or cut short. */
typedef struct {
    Store *from, *to;
    const Table *table;
    CopyProgress progress;
    int64_t total, copied;
    Columns columns;
    Buffer insert;
} Copy;

/* `bytes` is room for a value of that type. */
static SqlValue read_value(SqlRows *rows, ColumnType type, Buffer *bytes) {
    if (type == COLUMN_BYTES) {
        bytes->size = 0;
        sql_add_bytes(rows, bytes);
        return BYTES(bytes->data, bytes->size);
    }
    if (type < COLUMN_REAL)
        return INT(sql_integer(rows));
    return type == COLUMN_REAL ? REAL(sql_real(rows)) : TEXT(sql_text(rows));
}

/* Says whether there were any. */
static bool copy_rows(Copy *copy, const char *select, SqlArguments arguments) {
    int64_t before = copy->copied;
    Buffer bytes[SQL_MAX_VALUES] = {0};
    SqlRows rows = sql_query(copy->from, select, arguments);
    while (!store_failed(copy->to) && sql_next(&rows)) {
        SqlValue values[SQL_MAX_VALUES];
        for (size_t i = 0; i < copy->columns.count; i++)
            values[i] = read_value(&rows, copy->columns.items[i].type, &bytes[i]);
        sql_write_one(copy->to, copy->insert.data,
                      (SqlArguments){values, (int)copy->columns.count});
        if (++copy->copied % ROWS_AT_ONCE == 0 && copy->copied < copy->total && copy->progress)
            copy->progress(copy->table->name, copy->copied, copy->total);
    }
    sql_finish(&rows);
    for (size_t i = 0; i < copy->columns.count; i++)
        buffer_free(&bytes[i]);
    return copy->copied > before;
}

/* Makes the INSERT, and adds to `select` a query for all rows. */
static void begin_table(Copy *copy, Buffer *select) {
    const char *name = copy->table->name;
    Buffer names = {0}, values = {0};
    copy->columns = table_columns(copy->table, COMPUTED);
    for (size_t i = 0; i < copy->columns.count; i++) {
        buffer_format(&names, "%s%s", i ? ", " : "", copy->columns.items[i].name);
        buffer_format(&values, "%s$%zu", i ? ", " : "", i + 1);
    }
    buffer_format(&copy->insert, "INSERT INTO %s (%s) VALUES (%s)", name, names.data, values.data);
    buffer_format(select, "SELECT %s FROM %s", names.data, name);
    buffer_free(&names);
    buffer_free(&values);
}

static void end_table(Copy *copy, Buffer *select) {
    buffer_free(select);
    buffer_free(&copy->insert);
    free(copy->columns.items);
}

static void copy_table(Copy *copy) {
    const char *name = copy->table->name;
    Buffer select = {0};
    /* Without a cursor, libpq would hold all of the rows in memory. */
    buffer_format(&select, "{postgresql: DECLARE all_%s CURSOR FOR} ", name);
    begin_table(copy, &select);
    int rows_at_once = ROWS_AT_ONCE;
    for (size_t i = 0; i < copy->columns.count; i++)
        if (copy->columns.items[i].type == COLUMN_BYTES)
            rows_at_once = ROWS_OF_BYTES_AT_ONCE;
    copy_rows(copy, select.data, NO_ARGS);
    char fetch[96];
    snprintf(fetch, sizeof fetch, "FETCH %d FROM all_%s", rows_at_once, name);
    while (store_is_shared(copy->from) && copy_rows(copy, fetch, NO_ARGS))
        continue;
    if (copy->progress && !store_failed(copy->from) && !store_failed(copy->to))
        copy->progress(name, copy->copied, copy->total);
    end_table(copy, &select);
}

void store_copy_some(Store *from, Store *to, const Table *table, const char *condition,
                     SqlArguments arguments) {
    Copy copy = {from, to, table};
    Buffer select = {0};
    begin_table(&copy, &select);
    buffer_format(&select, " WHERE %s", condition);
    copy_rows(&copy, select.data, arguments);
    end_table(&copy, &select);
}

static void copy_site(Store *from, Store *to) {
    int64_t play_clock_ms = store_load_play_clock(from);
    store_save_play_clock(to, play_clock_ms, 0);
    store_save_date(to, store_load_date(from), play_clock_ms);
    char id[RECORD_ID_SIZE];
    store_load_site_id(from, id);
    store_save_site_id(to, id);
    store_save_backup_date(to, store_load_backup_date(from));
    /* The source may go on, so the copy is a backup. In PostgreSQL it may be served at once, by a
     * server that is already there. */
    if (!store_is_shared(to)) {
        store_save_home(to, HOME_OF_A_COPY);
        return;
    }
    store_note_restore(to);
    store_reset_agenda(to);
}

Store *store_copy(Store *from, Store *to, CopyProgress progress) {
    struct {
        Copy *items;
        size_t count;
    } copies = {0};
    store_begin(from);
    /* Counting is slow, and PostgreSQL does not let a writer's transaction sit idle. */
    for (const Schema *const *part = schema_parts(); *part; part++) {
        for (const Table *const *table = (*part)->tables; table && *table; table++) {
            char sql[96];
            snprintf(sql, sizeof sql, "SELECT count(*) FROM %s", (*table)->name);
            *LIST_ADD(&copies) =
                (Copy){from, to, *table, progress, sql_scalar(from, sql, NO_ARGS, 0)};
        }
    }
    store_begin(to);
    if (sql_scalar(to, "SELECT 1 FROM players WHERE computer_level = 0 LIMIT 1", NO_ARGS, 0))
        store_fail(to,
                   "it has players already, and a site can only be copied into an empty database");
    sql_write(to, "DELETE FROM players", NO_ARGS);
    for (size_t i = 0; i < copies.count && !store_failed(to); i++)
        copy_table(&copies.items[i]);
    free(copies.items);
    copy_site(from, to);
    Store *failed = store_end(from) ? NULL : from;
    if (failed)
        store_fail(to, "its source failed");
    return store_end(to) || failed ? failed : to;
}
