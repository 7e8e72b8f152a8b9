#include "db/statement.h"

#include <stdlib.h>

#include "db/driver.h"
#include "db/list.h"
#include "db/schema.h"
#include "db/store.h"

/* All that differs in how the two kinds of database declare a table. A table ends with {STRICT} if
 * its key is one integer, and else with {WITHOUT ROWID}. Texts are compared byte by byte. */
static const struct {
    const char *name, *sqlite, *postgresql;
} TYPES[] = {
    {"INTEGER", "INTEGER", "BIGINT"},
    {"REAL", "REAL", "DOUBLE PRECISION"},
    {"TEXT", "TEXT", "TEXT COLLATE \"C\""},
    {"BYTES", "BLOB", "BYTEA"},
    {"STRICT", "STRICT", ""},
    {"WITHOUT ROWID", "STRICT, WITHOUT ROWID", ""},
};

enum {
    UNREAD = WRITE_ONLY,
    UNWRITTEN = READ_ONLY | COMPUTED,
    UNCHANGED = UNWRITTEN | KEY | FIXED,
};

/* The ways to write one column of a list. */
typedef enum { AS_SELECTED, AS_NAME, AS_VALUE, AS_ASSIGNMENT, AS_REPLACEMENT } Form;

static void add_column(Statement *statement, const Column *column, Form form) {
    Buffer *text = &statement->text;
    bool has_value = form == AS_VALUE || form == AS_ASSIGNMENT;
    if (form == AS_SELECTED && column->alias)
        buffer_format(text, "%s.", column->alias);
    if (form != AS_VALUE)
        buffer_format(text, "%s%s", column->name, has_value ? " = " : "");
    if (form == AS_REPLACEMENT)
        buffer_format(text, " = excluded.%s", column->name);
    if (has_value && column->value)
        buffer_text(text, column->value);
    else if (has_value)
        buffer_format(text, "$%d", ++statement->parameter_count);
    if (form == AS_SELECTED || (has_value && !column->value))
        *LIST_ADD(&statement->columns) = *column;
}

/* After `lead`: the columns that have all of the uses in `wanted`, and none in `unwanted`. */
static void add_list(Statement *statement, const char *lead, Form form, unsigned wanted,
                     unsigned unwanted) {
    Columns columns = table_columns(statement->table, unwanted);
    for (size_t i = 0; i < columns.count; i++) {
        if ((columns.items[i].use & wanted) != wanted)
            continue;
        buffer_text(&statement->text, lead);
        add_column(statement, &columns.items[i], form);
        lead = form == AS_ASSIGNMENT && wanted == KEY ? " AND " : ", ";
    }
    free(columns.items);
}

static void add_insert(Statement *statement, bool or_update) {
    buffer_format(&statement->text, "INSERT INTO %s", statement->table->name);
    add_list(statement, " (", AS_NAME, 0, UNWRITTEN);
    add_list(statement, ") VALUES (", AS_VALUE, 0, UNWRITTEN);
    buffer_text(&statement->text, ")");
    if (or_update) {
        add_list(statement, " ON CONFLICT (", AS_NAME, KEY, UNWRITTEN);
        add_list(statement, ") DO UPDATE SET ", AS_REPLACEMENT, 0, UNCHANGED);
    }
}

/* Each of these two says whether it knows the name. */

static bool add_from_table(Statement *statement, const char *name) {
    if (!strcmp(name, "columns"))
        add_list(statement, "", AS_SELECTED, 0, UNREAD);
    else if (!strcmp(name, "insert") || !strcmp(name, "upsert"))
        add_insert(statement, !strcmp(name, "upsert"));
    else if (!strcmp(name, "changes"))
        add_list(statement, "", AS_ASSIGNMENT, 0, UNCHANGED);
    else if (!strcmp(name, "key"))
        add_list(statement, "", AS_ASSIGNMENT, KEY, UNWRITTEN);
    else
        return false;
    return true;
}

static bool add_for_database(Buffer *text, const char *name, bool is_postgresql) {
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (!strcmp(name, TYPES[i].name)) {
            buffer_text(text, is_postgresql ? TYPES[i].postgresql : TYPES[i].sqlite);
            return true;
        }
    }
    bool for_postgresql = !strncmp(name, "postgresql:", strlen("postgresql:"));
    bool for_sqlite = !strncmp(name, "sqlite:", strlen("sqlite:"));
    if (is_postgresql ? for_postgresql : for_sqlite)
        buffer_text(text, strchr(name, ':') + 1);
    return for_postgresql || for_sqlite;
}

static void expand(Store *store, Statement *statement) {
    char *copy = memory_copy_text(statement->source), *rest = copy;
    while (rest) {
        buffer_text(&statement->text, strsep(&rest, "{"));
        const char *name = strsep(&rest, "}");
        if (name && !(statement->table && add_from_table(statement, name)) &&
            !add_for_database(&statement->text, name, store_is_shared(store)) &&
            !schema_expand(name, &statement->text))
            store_fail(store, "some SQL has the unknown name {%.60s}", name);
    }
    free(copy);
    if (statement->parameter_count > SQL_MAX_VALUES)
        store_fail(store, "some SQL has too many parameters: %.60s", statement->source);
}

static void statement_free(Store *store, Statement *statement) {
    store->driver->discard(statement->prepared);
    buffer_free(&statement->text);
    free(statement->columns.items);
    free(statement);
}

static Statement *find_or_add(Store *store, const Table *table, const char *sql,
                              int argument_count) {
    size_t size = strlen(sql) + 1, key_size = sizeof(Table *) + size;
    Statement *fresh = memory_resize(NULL, sizeof *fresh + size);
    *fresh = (Statement){.parameter_count = argument_count, .table = table};
    memcpy(fresh->source, sql, size);
    const char *key = (const char *)fresh + offsetof(Statement, table);
    Statement *known;
    HASH_FIND(hh, store->statements, key, key_size, known);
    if (!known)
        expand(store, fresh);
    if (known || store->failed) {
        statement_free(store, fresh);
        return known;
    }
    HASH_ADD_KEYPTR(hh, store->statements, key, key_size, fresh);
    return fresh;
}

Statement *statement_find(Store *store, const Table *table, const char *sql, int argument_count) {
    if (store->failed)
        return NULL;
    /* Most texts are literals, and their address is quicker to hash. */
    Statement **recent = &store->recent[((uintptr_t)sql + (uintptr_t)table) % RECENT_STATEMENTS];
    if (!*recent || (*recent)->table != table || strcmp((*recent)->source, sql) != 0)
        *recent = find_or_add(store, table, sql, argument_count);
    return *recent;
}

void statements_forget(Store *store) {
    Statement *statement = store->statements;
    HASH_CLEAR(hh, store->statements);
    for (Statement *next; statement; statement = next) {
        next = statement->hh.next;
        statement_free(store, statement);
    }
    memset(store->recent, 0, sizeof store->recent);
}
