#include "db/vocabulary.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/list.h"
#include "db/schema.h"
#include "db/sql.h"

enum { TERM_SIZE = 128 };

typedef struct {
    char text[TERM_SIZE];
    int lowest, highest; /* both 0 unless it is a number */
} Known;

static struct {
    Known *items;
    size_t count;
    int64_t breadth;
} known;

static const Known *find(const char *text) {
    for (size_t i = 0; i < known.count; i++)
        if (strcmp(known.items[i].text, text) == 0)
            return &known.items[i];
    return NULL;
}

__attribute__((format(printf, 3, 4))) static void add(int lowest, int highest, const char *format,
                                                      ...) {
    Known term = {.lowest = lowest, .highest = highest};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(term.text, sizeof term.text, format, arguments);
    va_end(arguments);
    if (find(term.text)) /* several columns may share one */
        return;
    *LIST_ADD(&known) = term;
    known.breadth += highest - lowest + 1;
}

static void add_table(const Table *table) {
    Columns columns = table_columns(table, 0);
    for (size_t i = 0; i < columns.count; i++)
        if (columns.items[i].term)
            add(columns.items[i].lowest, columns.items[i].highest, "%s", columns.items[i].term);
    free(columns.items);
}

static void add_game(const Game *game) {
    add(0, 0, "the game %s", game->word.id);
    for (const GameOption *option = game->options; option < game->options + game->option_count;
         option++) {
        if (option->kind == OPTION_NUMBER)
            add(option->min, option->max, "the option %s.%s", game->word.id, option->name);
        for (int i = 0; i < option->word_count; i++)
            add(0, 0, "the option %s.%s=%s", game->word.id, option->name, option->words[i].id);
    }
}

/* The texts are stored, so none may be reworded. */
static void list_terms(void) {
    for (int i = 0; i < game_count(); i++)
        add_game(game_at(i));
    for (const Schema *const *part = schema_parts(); *part; part++) {
        for (const Table *const *table = (*part)->tables; table && *table; table++)
            add_table(*table);
        for (const Term *term = (*part)->terms; term && term->text; term++)
            add(term->lowest, term->highest, "%s", term->text);
    }
}

int64_t vocabulary_breadth(void) {
    static pthread_once_t listed = PTHREAD_ONCE_INIT;
    pthread_once(&listed, list_terms);
    return known.breadth;
}

static void refuse(Store *store, const char *term, int64_t lowest, int64_t highest) {
    char range[64] = "";
    if (lowest || highest)
        snprintf(range, sizeof range, " from %" PRId64 " to %" PRId64, lowest, highest);
    store_fail(store,
               "a newer version of Morpion wrote it (this one does not know %s%s); upgrade Morpion",
               term, range);
}

bool vocabulary_check(Store *store) {
    int64_t undeclared = vocabulary_breadth();
    for (SqlRows rows = sql_query(store, "SELECT term, lowest, highest FROM vocabulary", NO_ARGS);
         sql_next(&rows);) {
        const char *text = sql_text(&rows);
        int64_t lowest = sql_integer(&rows), highest = sql_integer(&rows);
        const Known *term = find(text);
        if (term && lowest >= term->lowest && highest <= term->highest)
            undeclared -= highest - lowest + 1;
        else
            refuse(store, text, lowest, highest);
    }
    return undeclared > 0;
}

void vocabulary_declare(Store *store) {
    vocabulary_breadth(); /* which lists the terms */
    for (const Known *term = known.items; term < known.items + known.count; term++)
        sql_write(store,
                  "INSERT INTO vocabulary VALUES ($1, $2, $3) ON CONFLICT (term)"
                  " DO UPDATE SET lowest = $2, highest = $3",
                  ARGS(TEXT(term->text), INT(term->lowest), INT(term->highest)));
}
