#include "db/rows.h"

#include "db/driver.h"
#include "db/statement.h"
#include "rules/options.h"

static bool read_number(int64_t number, const Column *column, void *record) {
    bool sound = column->lowest == column->highest ||
                 (number >= column->lowest && number <= column->highest);
    column_set_integer(column, record, sound ? number : column->lowest);
    return sound;
}

static const Game *game_of(const Column *column, const char *record) {
    return *(const Game *const *)(record + column->game_offset);
}

static bool read_options(const char *text, const Game *game, GameOptions *options) {
    return game && options_parse(game, text, options);
}

static char *own_text(const char *text, const Column *column) {
    return *text || !(column->use & OPTIONAL) ? memory_copy_text(text) : NULL;
}

bool rows_try_read(SqlRows *rows, void *record) {
    const Column *column = rows->statement->columns.items;
    const Column *end = column + rows->statement->columns.count;
    int64_t (*integer)(const SqlRows *, int) = rows->store->driver->integer;
    bool sound = true;
    for (; column < end; column++) {
        void *member = (char *)record + column->offset;
        if (column->type < COLUMN_REAL)
            sound &= read_number(integer(rows, rows->column++), column, record);
        else if (column->type == COLUMN_TEXT)
            sql_copy_text(rows, member, column->size);
        else if (column->type == COLUMN_REAL)
            *(double *)member = sql_real(rows);
        else if (column->type == COLUMN_OWNED_TEXT)
            *(char **)member = own_text(sql_text(rows), column);
        else if (column->type == COLUMN_BORROWED_TEXT)
            *(const char **)member = sql_text(rows);
        else if (column->type == COLUMN_GAME)
            sound &= (*(const Game **)member = game_find(sql_text(rows))) != NULL;
        else
            sound &= read_options(sql_text(rows), game_of(column, record), member);
    }
    return sound;
}

bool rows_read(SqlRows *rows, void *record) {
    if (rows_try_read(rows, record))
        return true;
    const char *damage = rows->statement->table->damage;
    store_fail_damaged(rows->store, damage ? damage : "a stored value is damaged");
    return false;
}

bool rows_first(SqlRows rows, void *record) {
    bool found = sql_next(&rows) && rows_read(&rows, record);
    sql_finish(&rows);
    return found;
}

/* `options` is room for their text. */
static SqlValue value_of(const Column *column, const char *record,
                         char options[OPTIONS_TEXT_SIZE]) {
    const void *member = record + column->offset;
    switch (column->type) {
    case COLUMN_INT64:
    case COLUMN_INT:
    case COLUMN_BYTE:
    case COLUMN_BOOL:
        return INT(column_integer(column, record));
    case COLUMN_REAL:
        return REAL(*(const double *)member);
    case COLUMN_TEXT:
        return TEXT(member);
    case COLUMN_GAME:
        return TEXT(game_of(column, record)->word.id);
    case COLUMN_OPTIONS:
        options_format(game_of(column, record), member, options);
        return TEXT(options);
    default:
        return TEXT(*(char *const *)member ? *(char *const *)member : "");
    }
}

static void write_record(Store *store, const Table *table, const char *sql, const char *record,
                         SqlArguments arguments, bool exactly_one) {
    Statement *statement = statement_find(store, table, sql, arguments.count);
    SqlValue values[SQL_MAX_VALUES];
    char options[SQL_MAX_VALUES][OPTIONS_TEXT_SIZE];
    int count = 0;
    for (; statement && count < arguments.count; count++)
        values[count] = arguments.values[count];
    for (size_t i = 0; statement && i < statement->columns.count; i++)
        values[count++] = value_of(&statement->columns.items[i], record, options[i]);
    sql_run_write(store, statement, (SqlArguments){values, count}, exactly_one);
}

void rows_write(Store *store, const Table *table, const char *sql, const void *record,
                SqlArguments arguments) {
    write_record(store, table, sql, record, arguments, true);
}

void rows_write_any(Store *store, const Table *table, const char *sql, const void *record,
                    SqlArguments arguments) {
    write_record(store, table, sql, record, arguments, false);
}
