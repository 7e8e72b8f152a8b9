#include "server/lab/lab.h"

#include <math.h>
#include <sys/param.h>

#include "common/now.h"
#include "rules/options.h"
#include "rules/random.h"
#include "server/lab/summary.h"
#include "server/programs/halt.h"
#include "server/programs/seen.h"
#include "server/programs/workers.h"

enum { LEAST_GAMES_OF_A_LOOK = 10, LEAST_UNEVEN_PAIRS = 2, LONGEST_SILENCE_MS = 5000 };

/* Each has seeds of its own. SERIES_LAYOUTS is never played: it draws the layouts to look at. */
typedef enum {
    SERIES_EVEN,
    SERIES_UNEVEN,
    SERIES_LAYOUTS,
    SERIES_FIRST_LOOK,
    SERIES_SECOND_LOOK
} SeriesKind;

/* Games under one set of options. */
typedef struct {
    const Study *study;
    Workers *workers;
    SeriesKind kind;
    GameOptions options; /* a shuffle that is open is drawn for each game, or pair of games */
    int place;           /* among the series of its kind, so that each has other seeds */
    Summary *summary;    /* or NULL, if only the score is wanted */

    Player players[2];
    Sums score; /* the first player's */
    Seen seen;
    int distinct;
} Series;

static int count_games(const Study *study, SeriesKind kind) {
    /* The gain of a level is far from a half, where margins are small, so fewer games will do. */
    if (kind == SERIES_UNEVEN)
        return 2 * MAX(study->games / 8, LEAST_UNEVEN_PAIRS);
    if (kind == SERIES_EVEN)
        return study->games;
    return MAX(study->games / (kind == SERIES_FIRST_LOOK ? 20 : 3), LEAST_GAMES_OF_A_LOOK);
}

static uint64_t seed_of(const Study *study, SeriesKind kind, long number) {
    Random random = {(uint64_t)study->seed << 8 | kind};
    random.state = random_next(&random) + (uint64_t)number;
    return random_next(&random);
}

/* Not from the seed itself, which the players draw from. */
static GameOptions draw_layout(const Game *game, GameOptions options, uint64_t seed) {
    options_complete(game, &options, random_draw, &(Random){~seed});
    return options;
}

/* Uneven players play each layout and seed twice, with the sides swapped. */
static Bout *make_game(void *context, long number) {
    const Series *series = context;
    const Study *study = series->study;
    bool is_uneven = series->kind == SERIES_UNEVEN, is_swapped = is_uneven && number % 2;
    long first = (long)series->place * count_games(study, series->kind);
    uint64_t seed = seed_of(study, series->kind, first + (is_uneven ? number / 2 : number));
    MatchSettings settings = {study->game, draw_layout(study->game, series->options, seed)};
    Bout *bout =
        bout_new(&settings, "", &series->players[is_swapped], &series->players[!is_swapped], seed);
    bout->record.seq = number;
    return bout;
}

static void examine_game(void *context, Bout *bout) {
    if (((const Series *)context)->summary)
        bout->notes = playout_measure(bout);
}

static void count_game(void *context, const Bout *bout) {
    Series *series = context;
    double score = bout_half_points(bout, SIDE_X) / 2.0;
    if (series->kind == SERIES_UNEVEN)
        score = (score + bout_half_points(bout->next, SIDE_O) / 2.0) / 2;
    sums_add(&series->score, score, 1);
    series->distinct += seen_add(&series->seen, bout_digest(bout));
    if (series->summary)
        summary_add(series->summary, bout, bout->notes);
    if (workers_progress_is_due(series->workers) ||
        now_steady_ms() - series->workers->told_ms >= LONGEST_SILENCE_MS)
        workers_tell_progress(series->workers, "");
}

/* Returns the first player's score, which means nothing after a halt. */
static Estimate play(Series series) {
    bool is_uneven = series.kind == SERIES_UNEVEN;
    int games = count_games(series.study, series.kind);
    int level = is_uneven ? MAX(series.study->level, 2) : series.study->level;
    for (int i = 0; i < 2; i++)
        series.players[i] = (Player){i, PLAYER_LEVEL, is_uneven ? level - i : level,
                                     .timing = TIMED_BY_NONE, .forgets = true};
    if (!halt_is_set())
        workers_play(series.workers,
                     &(Batch){&series, games, is_uneven, make_game, examine_game, count_game});
    seen_free(&series.seen);
    if (series.summary && !halt_is_set())
        summary_finish(series.summary, series.distinct);
    Estimate score = estimate_share(&series.score);
    return is_uneven ? score : estimate_widen(score, games, series.distinct);
}

static double tilt_of(const Lopsided *layout) {
    return fabs(layout->first.value - 0.5);
}

/* The one that is pushed out falls into the spare place. */
static void keep_if_lopsided(Variant *variant, const Lopsided *layout) {
    int place = variant->lopsided_count;
    for (; place > 0 && tilt_of(&variant->lopsided[place - 1]) < tilt_of(layout); place--)
        variant->lopsided[place] = variant->lopsided[place - 1];
    variant->lopsided[place] = *layout;
    variant->lopsided_count = MIN(variant->lopsided_count + 1, STUDY_LOPSIDED);
}

/* False after a halt. */
static bool measure_variant(const Study *study, Workers *workers, Variant *variant) {
    play((Series){study, workers, SERIES_EVEN, variant->options,
                  .summary = &(Summary){study, variant}});
    variant->figures[FIGURE_STRONGER] =
        play((Series){study, workers, SERIES_UNEVEN, variant->options});
    for (int i = 0; i < variant->layouts; i++) {
        Lopsided layout = {
            draw_layout(study->game, variant->options, seed_of(study, SERIES_LAYOUTS, i))};
        layout.first = play((Series){study, workers, SERIES_FIRST_LOOK, layout.options, i});
        keep_if_lopsided(variant, &layout);
    }
    for (int i = 0; i < variant->lopsided_count; i++) {
        Lopsided *layout = &variant->lopsided[i];
        layout->again = play((Series){study, workers, SERIES_SECOND_LOOK, layout->options, i});
    }
    return !halt_is_set();
}

bool lab_run(Study *study) {
    Workers workers = {study->jobs, .player_count = 2};
    for (int i = 0; i < study->variant_count; i++) {
        long layouts = study->variants[i].layouts;
        workers.planned += count_games(study, SERIES_EVEN) + count_games(study, SERIES_UNEVEN) +
                           layouts * count_games(study, SERIES_FIRST_LOOK) +
                           MIN(layouts, STUDY_LOPSIDED) * count_games(study, SERIES_SECOND_LOOK);
    }
    workers_begin(&workers);
    int done = 0, wanted = study->variant_count;
    while (done < wanted && measure_variant(study, &workers, &study->variants[done]))
        done++;
    workers_end(&workers);
    study_keep_variants(study, done);
    return done == wanted;
}
