#include "server/lab/summary.h"

#include <stdlib.h>

#include "common/memory.h"
#include "server/lab/loops.h"

typedef struct {
    const Series *series;
    const Playout *playouts;
    int count;
    Players *players;
    Variant *variant;
} Summary;

static Estimate widen(const Summary *summary, Estimate estimate) {
    return series_widen(estimate, summary->count, summary->variant->distinct_games);
}

static void measure_figures(const Summary *summary) {
    Variant *variant = summary->variant;
    Sums sums[FIGURE_COUNT] = {0};
    for (const Playout *game = summary->playouts; game < summary->playouts + summary->count;
         game++) {
        variant->lengths[game->plies]++;
        sums_add(&sums[FIGURE_X_SCORE], playout_score(game, SIDE_X), 1);
        sums_add(&sums[FIGURE_DRAWS], game->result.winner == SIDE_NONE, 1);
        sums_add(&sums[FIGURE_AT_LIMIT], playout_met_a_limit(game), 1);
        sums_add(&sums[FIGURE_LOOPING], game->loop.plies > 0, 1);
        if (!summary->series->study->game->score)
            continue;
        sums_add(&sums[FIGURE_LEAD_CHANGES], game->lead_changes, 1);
        sums_add(&sums[FIGURE_COMEBACKS], game->deficit >= SUMMARY_COMEBACK_DEFICIT, 1);
    }
    Estimate *figures = variant->figures;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        figures[figure] = estimate_share(&sums[figure]);
    figures[FIGURE_LEAD_CHANGES] = estimate_ratio(&sums[FIGURE_LEAD_CHANGES]);
    figures[FIGURE_P10] = estimate_quantile(variant->lengths, GAME_MAX_PLIES, 0.1);
    figures[FIGURE_MEDIAN] = estimate_quantile(variant->lengths, GAME_MAX_PLIES, 0.5);
    figures[FIGURE_P90] = estimate_quantile(variant->lengths, GAME_MAX_PLIES, 0.9);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        figures[figure] = widen(summary, figures[figure]);
}

static PieceFigures measure_piece(const Summary *summary, int piece) {
    Sums landings = {0}, points = {0}, conceded = {0}, net = {0};
    for (int i = 0; i < summary->count; i++) {
        PieceTally tally = summary->playouts[i].pieces[piece];
        sums_add(&landings, tally.landings, 1);
        sums_add(&points, tally.points, tally.landings);
        sums_add(&conceded, tally.conceded, tally.landings);
        sums_add(&net, tally.points - tally.conceded, tally.landings);
    }
    return (PieceFigures){
        widen(summary, estimate_ratio(&landings)), widen(summary, estimate_ratio(&points)),
        widen(summary, estimate_ratio(&conceded)), widen(summary, estimate_ratio(&net))};
}

static Example make_example(const Summary *summary, int number) {
    Setup setup = series_setup_at(summary->series, number);
    Playout playout = playout_run(summary->players, &setup);
    Buffer moves = {0};
    for (int ply = 0; ply < playout.plies; ply++) {
        char text[GAME_MOVE_TEXT_SIZE];
        setup.game->format_move(summary->players->moves[ply], text);
        buffer_format(&moves, "%s%s", ply ? " " : "", text);
    }
    return (Example){playout.options, playout.result, playout.plies, playout.deficit, moves.data};
}

static void choose_examples(const Summary *summary) {
    const Playout *playouts = summary->playouts;
    Variant *variant = summary->variant;
    int typical = 0, longest = 0, comeback = 0;
    for (int i = summary->count - 1; i >= 0; i--) {
        typical = playouts[i].plies == variant->figures[FIGURE_MEDIAN].value ? i : typical;
        longest = playouts[i].plies >= playouts[longest].plies ? i : longest;
        comeback = playouts[i].deficit >= playouts[comeback].deficit ? i : comeback;
    }
    variant->examples[EXAMPLE_TYPICAL] = make_example(summary, typical);
    variant->examples[EXAMPLE_LONGEST] = make_example(summary, longest);
    if (playouts[comeback].deficit >= SUMMARY_COMEBACK_DEFICIT)
        variant->examples[EXAMPLE_COMEBACK] = make_example(summary, comeback);
}

typedef struct {
    int longest; /* that game's number */
    int games, at_limit;
} LoopCount;

/* Those that run a game to its limit matter most. */
static int compare_loops(const void *first, const void *second) {
    const LoopCount *a = first, *b = second;
    if (a->at_limit != b->at_limit)
        return b->at_limit - a->at_limit;
    return a->games != b->games ? b->games - a->games : a->longest - b->longest;
}

static int count_loops(const Summary *summary, LoopCount *counts) {
    const Playout *playouts = summary->playouts;
    int kinds = 0;
    for (int i = 0; i < summary->count; i++) {
        if (!playouts[i].loop.plies)
            continue;
        LoopCount *kind = counts;
        while (kind < counts + kinds &&
               !loops_are_alike(playouts[kind->longest].loop, playouts[i].loop))
            kind++;
        if (kind == counts + kinds)
            counts[kinds++].longest = i;
        kind->games++;
        kind->at_limit += playout_met_a_limit(&playouts[i]);
        kind->longest = playouts[i].plies > playouts[kind->longest].plies ? i : kind->longest;
    }
    qsort(counts, (size_t)kinds, sizeof *counts, compare_loops);
    return kinds;
}

static void name_loops(const Summary *summary) {
    Variant *variant = summary->variant;
    LoopCount *counts = memory_new((size_t)summary->count * sizeof *counts);
    int kinds = count_loops(summary, counts);
    for (const LoopCount *kind = counts; kind < counts + kinds && kind < counts + STUDY_LOOPS;
         kind++) {
        Loop loop = summary->playouts[kind->longest].loop;
        Buffer name = {0};
        loops_name(summary->series->study->game, loop, &name);
        Sums sums = {0};
        for (int i = 0; i < summary->count; i++)
            sums_add(&sums, i < kind->games, 1);
        variant->loops[variant->loop_count++] = (LoopKind){loop,
                                                           name.data,
                                                           kind->games,
                                                           kind->at_limit,
                                                           widen(summary, estimate_share(&sums)),
                                                           make_example(summary, kind->longest)};
    }
    free(counts);
}

void summarise(const Series *series, const Playout *playouts, Players *players, Variant *variant) {
    Summary summary = {series, playouts, series->study->games, players, variant};
    variant->distinct_games = series_count_distinct(playouts, summary.count);
    measure_figures(&summary);
    const GameOption *pieces = study_pieces(series->study);
    for (int piece = 0; pieces && piece < pieces->word_count; piece++)
        variant->pieces[piece] = measure_piece(&summary, piece);
    choose_examples(&summary);
    name_loops(&summary);
}
