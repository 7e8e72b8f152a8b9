#include "db/vocabulary.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "db/columns.h"
#include "db/schema.h"

enum { TERM_SIZE = 128, DECLARATION_SIZE = TERM_SIZE + 192 };

typedef struct {
    char text[TERM_SIZE];
    int lowest, highest; /* both 0 unless it is a number */
} Known;

static struct {
    Known *terms;
    size_t count;
    int64_t breadth;
} known;

__attribute__((format(printf, 3, 4))) static void add(int lowest, int highest, const char *format,
                                                      ...) {
    known.terms = columns_grow(known.terms, known.count, sizeof *known.terms);
    Known *term = &known.terms[known.count++];
    *term = (Known){.lowest = lowest, .highest = highest};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(term->text, sizeof term->text, format, arguments);
    va_end(arguments);
    known.breadth += highest - lowest + 1;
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
    for (const Schema *const *part = schema_parts(); *part; part++)
        for (const Term *term = (*part)->terms; term && term->text; term++)
            add(term->lowest, term->highest, "%s", term->text);
}

static void learn(void) {
    static pthread_once_t listed = PTHREAD_ONCE_INIT;
    pthread_once(&listed, list_terms);
}

int64_t vocabulary_breadth(void) {
    learn();
    return known.breadth;
}

int64_t vocabulary_check_term(Store *store, const char *term, int64_t lowest, int64_t highest) {
    learn();
    for (size_t i = 0; i < known.count; i++)
        if (strcmp(known.terms[i].text, term) == 0 && lowest >= known.terms[i].lowest &&
            highest <= known.terms[i].highest)
            return highest - lowest + 1;
    char range[64] = "";
    if (lowest || highest)
        snprintf(range, sizeof range, " from %" PRId64 " to %" PRId64, lowest, highest);
    store_fail(store,
               "a newer version of Morpion wrote it (this one does not know %s%s); upgrade Morpion",
               term, range);
    return 0;
}

/* The terms need no escapes, since they are made of ids. */
char *vocabulary_declaration(void) {
    learn();
    char *script = memory_resize(NULL, known.count * DECLARATION_SIZE), *end = script;
    for (const Known *term = known.terms; term < known.terms + known.count; term++)
        end += snprintf(end, DECLARATION_SIZE,
                        "INSERT INTO vocabulary VALUES ('%s', %d, %d) ON CONFLICT (term)"
                        " DO UPDATE SET lowest = excluded.lowest, highest = excluded.highest;",
                        term->text, term->lowest, term->highest);
    return script;
}
