/* `morpion copy` goes by the tables that the Schemas declare, and would drop whatever they omit. */
#include <stdio.h>
#include <stdlib.h>

#include "db/schema.h"
#include "db/sql.h"
#include "tests/db/fixture.h"

TestSuite(coverage, .init = fixture_open, .fini = fixture_close);

/* Each column's table, name and type. */
static const char STORED[] =
    "{sqlite: SELECT t.name, c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c"
    " WHERE t.type = 'table'}"
    "{postgresql: SELECT table_name, column_name, CASE data_type WHEN 'bigint' THEN 'INTEGER'"
    " WHEN 'double precision' THEN 'REAL' WHEN 'bytea' THEN 'BLOB' ELSE upper(data_type) END"
    " FROM information_schema.columns WHERE table_schema = current_schema()}";

/* These are about the database itself, and a copy has its own. Of the site's one row, store_copy
 * carries over the play clock, the dates and the id; so a new column there needs a decision. */
static bool is_made_afresh(const char *table, const char *column) {
    char word[128];
    snprintf(word, sizeof word, " %s ", strcmp(table, "site") == 0 ? column : table);
    return strstr(strcmp(table, "site") == 0
                      ? " pk play_clock_ms date_offset_ms sure_at written_at renames journal_number"
                        " date_timer_due play_timer_due work_due_ms progress"
                        " id home restore_is_untold has_leftovers backed_up_at "
                      : " vocabulary journal morpion_format ",
                  word);
}

/* A line for each column, as "table.column TYPE". */
static Buffer list_declared(int *count) {
    Buffer lines = {0};
    buffer_text(&lines, "\n");
    for (const Schema *const *part = schema_parts(); *part; part++) {
        for (const Table *const *table = (*part)->tables; table && *table; table++) {
            Columns columns = table_columns(*table, COMPUTED);
            for (const Column *column = columns.items; column < columns.items + columns.count;
                 column++, ++*count)
                buffer_format(&lines, "%s.%s %s\n", (*table)->name, column->name,
                              column->type < COLUMN_REAL     ? "INTEGER"
                              : column->type == COLUMN_REAL  ? "REAL"
                              : column->type == COLUMN_BYTES ? "BLOB"
                                                             : "TEXT");
            free(columns.items);
        }
    }
    return lines;
}

Test(coverage, the_tables_declare_each_stored_column_once_with_its_type) {
    int declared_count = 0, stored_count = 0;
    Buffer declared = list_declared(&declared_count);
    store_begin(store);
    for (SqlRows rows = sql_query(store, STORED, NO_ARGS); sql_next(&rows);) {
        const char *table = sql_text(&rows), *column = sql_text(&rows), *type = sql_text(&rows);
        if (is_made_afresh(table, column))
            continue;
        char line[256];
        snprintf(line, sizeof line, "\n%s.%s %s\n", table, column, type);
        cr_expect(strstr(declared.data, line), "no Table declares %s.%s as %s", table, column,
                  type);
        stored_count++;
    }
    cr_assert(store_end(store), "%s", store_error(store));
    cr_expect_leq(declared_count, stored_count, "they declare %d, and it has %d:%s", declared_count,
                  stored_count, declared.data);
    buffer_free(&declared);
}
