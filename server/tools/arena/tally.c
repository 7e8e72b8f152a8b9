#include "server/tools/arena/tally.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char TALLY_FORFEIT[] = "forfeit";

static const double Z_95 = 1.96;

static double points_of(GameResult result, Side side) {
    return result.winner == SIDE_NONE ? 0.5 : result.winner == side;
}

void tally_add(Tally *tally, GameResult result, Side side, int plies) {
    tally->games++;
    tally->wins += result.winner == side;
    tally->draws += result.winner == SIDE_NONE;
    tally->losses += result.winner == side_other(side);
    tally->forfeits += strcmp(result.reason, TALLY_FORFEIT) == 0;
    tally->move_limits += strcmp(result.reason, "move_limit") == 0;
    tally->plies += plies;
    tally->most_plies = plies > tally->most_plies ? plies : tally->most_plies;
    tally->x_points += points_of(result, SIDE_X);
    if (side == SIDE_X)
        tally->pair_points = points_of(result, side);
    else
        tally->pair_squares += pow((tally->pair_points + points_of(result, side)) / 2, 2);
}

static double score_of(const Tally *tally) {
    return (tally->wins + tally->draws / 2.0) / tally->games;
}

/* The two games of an opening are not independent, so a pair is one sample. A won and a lost pair
 * are added, or a clean sweep would claim a margin of nothing. */
static double margin_of(const Tally *tally) {
    double pairs = tally->games / 2.0, samples = pairs + 2;
    double mean = (score_of(tally) * pairs + 1) / samples;
    double variance = (tally->pair_squares + 1) / samples - mean * mean;
    return Z_95 * sqrt(variance / (samples - 1));
}

/* A terminal gets one line that is rewritten, and a log gets ten. */
void tally_show_progress(const Tally *tally, long games) {
    bool is_terminal = isatty(STDERR_FILENO);
    if (!is_terminal && tally->games * 10 / games == (tally->games - 1) * 10 / games)
        return;
    fprintf(stderr, "game %ld of %ld: +%ld =%ld -%ld, %5.1f%%%c", tally->games, games, tally->wins,
            tally->draws, tally->losses, 100 * score_of(tally),
            is_terminal && tally->games < games ? '\r' : '\n');
}

static void report_times(const Player *player) {
    printf("%s: %.2f ms a move, longest %.2f ms", player->name,
           player->moves ? player->total_ms / player->moves : 0, player->longest_ms);
    if (player->nodes)
        printf(", %.1f million nodes a second", (double)player->nodes / player->total_ms / 1e3);
    printf("\n");
}

void tally_report(const Tally *tally, const Player players[2]) {
    double games = tally->games, x_share = tally->x_points / games;
    printf("%s against %s: %.1f%% +/- %.1f over %ld games (%ld wins, %ld draws, %ld losses)\n",
           players[0].name, players[1].name, 100 * score_of(tally), 100 * margin_of(tally),
           tally->games, tally->wins, tally->draws, tally->losses);
    if (tally->forfeits)
        printf("%ld of the games were forfeited by a program\n", tally->forfeits);
    report_times(&players[0]);
    report_times(&players[1]);
    printf("length: %.1f plies, longest %ld; %.1f%% reach a move limit\n", tally->plies / games,
           tally->most_plies, 100 * tally->move_limits / games);
    printf("x, who moves first, scores %.1f%% +/- %.1f\n", 100 * x_share,
           100 * Z_95 * sqrt(0.25 / games));
}
