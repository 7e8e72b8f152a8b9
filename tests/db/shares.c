/* No feature or table can be left out of a player's own export by oversight: see db/shares.h. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/driver.h"
#include "db/players.h"
#include "db/schema.h"
#include "db/share_rows.h"
#include "db/statement.h"
#include "tests/db/fixture.h"

TestSuite(shares, .init = fixture_open, .fini = fixture_close);

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++)
        if ((at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(word)]))
            return true;
    return false;
}

static bool is_withheld(const Schema *schema, const char *name) {
    for (const Withheld *withheld = schema->withheld; withheld && withheld->tables; withheld++)
        if (has_word(withheld->tables, name) && withheld->why)
            return true;
    return false;
}

Test(shares, every_table_is_shown_or_withheld_for_a_reason) {
    for (const Schema *const *part = schema_parts(); *part; part++)
        for (const Table *const *table = (*part)->tables; table && *table; table++) {
            bool is_shown = false;
            for (const Share *share = (*part)->shares; share && share->name; share++)
                is_shown |= has_word(share->rows, (*table)->name);
            cr_expect(is_shown || is_withheld(*part, (*table)->name),
                      "the table %s is in neither the .shares nor the .withheld of its Schema",
                      (*table)->name);
        }
}

Test(shares, so_is_every_column_of_players) {
    Columns columns = table_columns(&PLAYERS, COMPUTED);
    for (const Column *column = columns.items; column < columns.items + columns.count; column++) {
        char name[80];
        snprintf(name, sizeof name, "players.%s", column->name);
        bool is_shown = strcmp(column->name, "pk") == 0;
        for (const Shown *shown = CORE_SHARES->shown; shown->name; shown++)
            is_shown |= has_word(shown->sql ? shown->sql : shown->name, column->name);
        cr_expect(is_shown || is_withheld(&CORE_SCHEMA, name),
                  "%s is in neither CORE_SHARES nor CORE_WITHHELD", name);
    }
    free(columns.items);
}

/* SQLite plans without statistics, so it shows whether there is an index that serves. */
static void expect_index(const Share *share, const Statement *statement) {
    Buffer sql = {0};
    buffer_format(&sql, "EXPLAIN QUERY PLAN %s", statement->text.data);
    for (char *at = sql.data; (at = strchr(at, '?'));)
        *at = '$'; /* as it was before the driver prepared it */
    for (SqlRows rows = sql_query(store, sql.data, NO_ARGS); sql_next(&rows);) {
        rows.column = 3;
        const char *step = sql_text(&rows);
        cr_expect(!strstr(step, "SCAN") && !strstr(step, "B-TREE") && !strstr(step, "(rowid>"),
                  "%s: %s", share->name, step);
    }
    buffer_free(&sql);
}

Test(shares, each_query_runs_on_an_index) {
    store_begin(store);
    for (const Schema *const *part = schema_parts(); *part; part++)
        for (const Share *share = (*part)->shares; share && share->name; share++) {
            SqlRows rows = share_query(store, share, people[0].key, &(SharePlace){0}, 10);
            sql_next(&rows);
            sql_finish(&rows);
            cr_assert(!store_failed(store), "%s: %s", share->name, store_error(store));
            if (!store_is_shared(store))
                expect_index(share, rows.statement);
        }
    cr_expect(store_end(store), "%s", store_error(store));
}
