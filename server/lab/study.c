#include "server/lab/study.h"

#include <stdlib.h>
#include <sys/param.h>

#include "rules/options.h"
#include "server/lab/layouts.h"
#include "server/lab/series.h"
#include "server/lab/summary.h"

/* The gain of a level is far from a half, where margins are small, so fewer games will do. */
enum { GAMES_FOR_A_PAIR = 8, LEAST_PAIRS = 2 };

static void add_phrase(Buffer *name, const char *subject, const char *link, const char *value) {
    buffer_format(name, "%s%s%s%s", name->size ? ", " : "", subject, link, value);
}

static void name_option(const GameOption *option, const GameOptions *options, Buffer *name) {
    int value = options->slots[option->slot];
    if (option->kind == OPTION_NUMBER) {
        add_phrase(name, option->name, "=", "");
        buffer_integer(name, value);
    } else if (option->kind == OPTION_CHOICE) {
        add_phrase(name, option->name, "=", option->words[value].id);
    } else if (option->kind == OPTION_SHUFFLE) {
        add_phrase(name, "fixed", " ", option->name);
    }
    for (int key = 0; key < option->key_count; key++) {
        int word = options_mapped(option, options, key);
        if (word != key)
            add_phrase(name, option->words[key].id, word < option->key_count ? " as " : " ",
                       option->words[word].id);
    }
}

void study_add_variant(Study *study, const GameOptions *options) {
    Buffer name = {0};
    for (int i = 0; i < study->game->option_count; i++)
        if (!options_is_default(&study->game->options[i], options))
            name_option(&study->game->options[i], options, &name);
    buffer_text(&name, name.size ? "" : "printed game");
    study->variants[study->variant_count++] = (Variant){*options, name.data};
}

int study_stronger_level(const Study *study) {
    return MAX(study->level, 2);
}

const GameOption *study_pieces(const Study *study) {
    return study->game->piece_set_off ? options_find_kind(study->game, OPTION_SHUFFLE) : NULL;
}

static int count_pairs(const Study *study) {
    return MAX(study->games / GAMES_FOR_A_PAIR, LEAST_PAIRS);
}

/* Each layout is played from both sides, and the stronger level has x first. */
static Setup uneven_setup_at(const void *series, int number) {
    Setup setup = series_setup_at(series, number / 2);
    setup.levels[number % 2] = study_stronger_level(((const Series *)series)->study);
    setup.levels[!(number % 2)] = setup.levels[number % 2] - 1;
    return setup;
}

static bool measure_gain(const Study *study, Variant *variant, Workers *workers) {
    Series series = {study, variant->options, STREAM_UNEVEN};
    Playout *playouts = workers_play(workers, 2 * count_pairs(study), uneven_setup_at, &series);
    Sums sums = {0};
    for (int i = 0; playouts && i < 2 * count_pairs(study); i += 2)
        sums_add(
            &sums,
            (playout_score(&playouts[i], SIDE_X) + playout_score(&playouts[i + 1], SIDE_O)) / 2, 1);
    variant->figures[FIGURE_STRONGER] = estimate_share(&sums);
    free(playouts);
    return !workers->is_halted;
}

static bool measure_variant(const Study *study, Variant *variant, Workers *workers) {
    Series series = {study, variant->options, STREAM_EVEN};
    Playout *playouts = workers_play(workers, study->games, series_setup_at, &series);
    if (playouts)
        summarise(&series, playouts, workers->players, variant);
    free(playouts);
    return !workers->is_halted && measure_gain(study, variant, workers) &&
           layouts_measure(study, variant, workers);
}

static void free_variant(Variant *variant) {
    free(variant->name);
    for (int i = 0; i < EXAMPLE_COUNT; i++)
        free(variant->examples[i].moves);
    for (int i = 0; i < variant->loop_count; i++) {
        free(variant->loops[i].name);
        free(variant->loops[i].example.moves);
    }
}

static void keep_variants(Study *study, int count) {
    while (study->variant_count > count)
        free_variant(&study->variants[--study->variant_count]);
    study->reference = study->reference < count ? study->reference : 0;
}

bool study_run(Study *study, int stop) {
    Workers workers = {study->jobs, stop};
    for (int i = 0; i < study->variant_count; i++)
        workers.planned +=
            study->games + 2 * count_pairs(study) + layouts_count_games(study, &study->variants[i]);
    workers_begin(&workers);
    int done = 0;
    while (done < study->variant_count && measure_variant(study, &study->variants[done], &workers))
        done++;
    workers_end(&workers);
    keep_variants(study, done);
    return !workers.is_halted;
}

void study_free(Study *study) {
    keep_variants(study, 0);
}
