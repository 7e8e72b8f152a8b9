#include "server/lab/summary.h"

#include <stdlib.h>
#include <sys/param.h>

#include "db/list.h"

enum { COMEBACK_DEFICIT = 2 }; /* the winner was at least so far behind */

/* Games name such endings as "move_limit". */
static bool met_a_limit(const Bout *bout) {
    return strstr(bout->record.match.reason, "_limit");
}

static void keep_example(Example *example, const Bout *bout, const Playout *playout) {
    const Match *match = &bout->record.match;
    free(example->moves);
    *example = (Example){match->options,   match->game->result(&match->state),
                         bout->record.seq, match->ply,
                         playout->deficit, memory_copy_text(bout->record.moves)};
}

static void add_loop(Variant *variant, const Bout *bout, const Playout *playout) {
    int at = 0;
    while (at < variant->loop_kinds && !loops_are_alike(variant->loops[at].loop, playout->loop))
        at++;
    if (at == variant->loop_kinds) {
        Buffer name = {0};
        loops_name(bout->record.match.game, playout->loop, &name);
        variant->loops = list_grow(variant->loops, (size_t)variant->loop_kinds++, sizeof(LoopKind));
        variant->loops[at].name = name.data;
    }
    LoopKind *kind = &variant->loops[at];
    kind->games++;
    kind->at_limit += met_a_limit(bout);
    if (bout->record.match.ply > kind->example.plies) {
        kind->loop = playout->loop;
        keep_example(&kind->example, bout, playout);
    }
}

static void add_piece(Sums sums[PIECE_FIGURE_COUNT], PieceTally tally) {
    sums_add(&sums[PIECE_LANDINGS], tally.landings, 1);
    sums_add(&sums[PIECE_POINTS], tally.points, tally.landings);
    sums_add(&sums[PIECE_CONCEDED], tally.conceded, tally.landings);
    sums_add(&sums[PIECE_NET], tally.points - tally.conceded, tally.landings);
}

void summary_add(Summary *summary, const Bout *bout, const Playout *playout) {
    const Match *match = &bout->record.match;
    Variant *variant = summary->variant;
    Sums *sums = summary->figures;
    sums_add(&sums[FIGURE_X_SCORE], bout_half_points(bout, SIDE_X) / 2.0, 1);
    sums_add(&sums[FIGURE_DRAWS], match->winner == SIDE_NONE, 1);
    sums_add(&sums[FIGURE_AT_LIMIT], met_a_limit(bout), 1);
    sums_add(&sums[FIGURE_LOOPING], playout->loop.plies > 0, 1);
    if (match->game->score) {
        sums_add(&sums[FIGURE_LEAD_CHANGES], playout->lead_changes, 1);
        sums_add(&sums[FIGURE_COMEBACKS], playout->deficit >= COMEBACK_DEFICIT, 1);
    }
    const GameOption *pieces = study_pieces(summary->study);
    for (int piece = 0; pieces && piece < pieces->word_count; piece++)
        add_piece(summary->pieces[piece], playout->pieces[piece]);
    /* The median is not known yet, so every length has an example ready. */
    if (!variant->lengths[match->ply]++)
        keep_example(&variant->first_of_length[match->ply], bout, playout);
    if (playout->deficit >= COMEBACK_DEFICIT && playout->deficit > variant->comeback.deficit)
        keep_example(&variant->comeback, bout, playout);
    if (playout->loop.plies)
        add_loop(variant, bout, playout);
}

/* Those that run a game to its limit matter most. */
static int compare_loops(const void *first, const void *second) {
    const LoopKind *a = first, *b = second;
    if (a->at_limit != b->at_limit)
        return b->at_limit - a->at_limit;
    return a->games != b->games ? b->games - a->games
                                : (int)(a->example.number - b->example.number);
}

static void rank_loops(Variant *variant, int games) {
    if (!variant->loops)
        return;
    qsort(variant->loops, (size_t)variant->loop_kinds, sizeof(LoopKind), compare_loops);
    variant->loop_count = MIN(variant->loop_kinds, STUDY_LOOPS);
    for (LoopKind *kind = variant->loops; kind < variant->loops + variant->loop_count; kind++) {
        Sums sums = {0};
        for (int i = 0; i < games; i++)
            sums_add(&sums, i < kind->games, 1);
        kind->share = estimate_widen(estimate_share(&sums), games, variant->distinct_games);
    }
}

static Estimate estimate_figure(const Summary *summary, Figure figure) {
    static const double QUANTILES[FIGURE_COUNT] = {
        [FIGURE_P10] = 0.1, [FIGURE_MEDIAN] = 0.5, [FIGURE_P90] = 0.9};
    if (QUANTILES[figure] > 0)
        return estimate_quantile(summary->variant->lengths, GAME_MAX_PLIES, QUANTILES[figure]);
    const Sums *sums = &summary->figures[figure];
    return figure == FIGURE_LEAD_CHANGES ? estimate_ratio(sums) : estimate_share(sums);
}

void summary_finish(const Summary *summary, int distinct_games) {
    Variant *variant = summary->variant;
    int games = summary->study->games, longest = GAME_MAX_PLIES;
    variant->distinct_games = distinct_games;
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        variant->figures[figure] =
            estimate_widen(estimate_figure(summary, figure), games, distinct_games);
    for (int piece = 0; piece < LAB_MAX_PIECES; piece++)
        for (PieceFigure figure = 0; figure < PIECE_FIGURE_COUNT; figure++)
            variant->pieces[piece][figure] = estimate_widen(
                estimate_ratio(&summary->pieces[piece][figure]), games, distinct_games);
    while (!variant->lengths[longest])
        longest--;
    variant->examples[EXAMPLE_TYPICAL] =
        &variant->first_of_length[(int)variant->figures[FIGURE_MEDIAN].value];
    variant->examples[EXAMPLE_LONGEST] = &variant->first_of_length[longest];
    variant->examples[EXAMPLE_COMEBACK] = &variant->comeback;
    rank_loops(variant, games);
}
