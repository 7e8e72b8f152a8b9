#include "server/arena/results.h"

#include <math.h>

static int half_points(const Bout *bout, Side side) {
    Side winner = bout->record.match.winner;
    return winner == SIDE_NONE ? 1 : 2 * (winner == side);
}

static void add_effort(Effort *sum, const Effort *more) {
    sum->moves += more->moves;
    sum->total_ms += more->total_ms;
    sum->longest_ms = fmax(sum->longest_ms, more->longest_ms);
    sum->nodes += more->nodes;
}

static void add_game(Results *results, const Bout *bout) {
    const Match *match = &bout->record.match;
    bool is_new = !seen_add(&results->seen, &match->options, bout->record.moves,
                            (int64_t)bout->players[SIDE_X] << 32 | bout->players[SIDE_O]);
    results->games++;
    results->distinct += is_new;
    results->forfeits += *bout->failure != '\0';
    results->move_limits += match_ended_by(match, "move_limit");
    results->plies += match->ply;
    results->most_plies = match->ply > results->most_plies ? match->ply : results->most_plies;
    results->x_points += half_points(bout, SIDE_X) / 2.0;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        Sheet *sheet = &results->sheets[bout->players[side]];
        int earned = half_points(bout, side);
        sheet->wins += earned == 2;
        sheet->draws += earned == 1;
        sheet->losses += !earned;
        sheet->forfeits += !earned && *bout->failure;
        sheet->distinct += is_new;
        add_effort(&sheet->effort, &bout->efforts[side]);
    }
}

void results_add_pair(Results *results, const Bout *first, const Bout *second) {
    add_game(results, first);
    add_game(results, second);
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        results->sheets[first->players[side]]
            .pairs.counts[half_points(first, side) + half_points(second, side_other(side))]++;
}

Pairs sheet_evidence(const Sheet *sheet) {
    Pairs pairs = sheet->pairs;
    for (int i = 0; sheet->distinct && i < PAIR_OUTCOMES; i++)
        pairs.counts[i] *= (double)sheet->distinct / (double)sheet_games(sheet);
    return pairs;
}
