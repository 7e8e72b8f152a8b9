/* Unplayed Swiss rounds follow article 16 of FIDE's tie-break regulations of March 2026. */
#include "rules/standings.h"

#include <math.h>
#include <stdlib.h>

#include "rules/ladder.h"
#include "rules/tournament/pairing.h"

const char *share_kind_name(ShareKind kind) {
    static const char *const NAMES[] = {[SHARE_PLAYED] = "played",
                                        [SHARE_BYE] = "bye",
                                        [SHARE_FORFEIT_WIN] = "forfeit_win",
                                        [SHARE_FORFEIT_LOSS] = "forfeit_loss",
                                        [SHARE_ABSENT] = "absent"};
    return NAMES[kind];
}

static void add_climber(const Climber *climber, Standing *row) {
    row->rating = climber->rating;
    row->won = climber->won;
    row->drawn = climber->drawn;
    row->lost = climber->lost;
    row->played = row->won + row->drawn + row->lost;
    row->points = row->won + row->drawn / 2.0;
}

static void start_rows(const Tournament *tournament, Standings *standings) {
    for (int entrant = 0; entrant < standings->count; entrant++) {
        Standing *row = &standings->rows[entrant];
        row->entrant = entrant;
        row->disqualified = tournament->disqualified && tournament->disqualified[entrant];
        if (tournament->format == FORMAT_LADDER)
            add_climber(&tournament->climbers[entrant], row);
        row->round_reached = tournament->format == FORMAT_KNOCKOUT ? 1 : 0;
        row->rounds = &standings->shares[entrant * standings->round_count];
        for (int i = 0; i < standings->round_count; i++)
            row->rounds[i] = (RoundShare){.kind = SHARE_ABSENT, .opponent = NO_ENTRANT};
    }
}

static ShareKind kind_of(const Tournament *tournament, const Pairing *pairing, int place) {
    if (pairing_is_bye(pairing))
        return SHARE_BYE;
    if (pairing_forfeited_by(tournament, pairing, place))
        return SHARE_FORFEIT_LOSS;
    return pairing_forfeited_by(tournament, pairing, 1 - place) ? SHARE_FORFEIT_WIN : SHARE_PLAYED;
}

static void add_place(const Tournament *tournament, const Pairing *pairing, int place,
                      Standing *row) {
    RoundShare *share = &row->rounds[pairing->round - 1];
    share->kind = kind_of(tournament, pairing, place);
    share->opponent = pairing->entrants[1 - place];
    share->points = pairing_half_points(tournament, pairing, place) / 2.0;
    row->points += share->points;
    row->played += pairing->games;
    row->won += pairing->won[place];
    row->drawn += pairing->drawn;
    row->lost += pairing->games - pairing->won[place] - pairing->drawn;
}

static void add_pairing(const Tournament *tournament, const Pairing *pairing, Standing *rows) {
    for (int place = 0; place < 2 && pairing->entrants[place] != NO_ENTRANT; place++)
        add_place(tournament, pairing, place, &rows[pairing->entrants[place]]);
    if (tournament->format == FORMAT_KNOCKOUT &&
        pairing_is_over(FORMAT_KNOCKOUT, tournament->games_per_pairing, pairing) &&
        pairing_winner(tournament, pairing) != NO_ENTRANT)
        rows[pairing_winner(tournament, pairing)].round_reached = pairing->round + 1;
}

/* Missed rounds count as drawn if the entrant never turned up again, so that leaving does not harm
 * those who met them. */
static double adjusted_score(const Tournament *tournament, const Standing *row, int round_count) {
    double score = row->points;
    for (int i = round_count - 1; i >= 0; i--) {
        if (row->rounds[i].kind == SHARE_ABSENT)
            score += tournament->games_per_pairing / 2.0;
        else if (row->rounds[i].kind != SHARE_FORFEIT_LOSS)
            break;
    }
    return score;
}

static double opponent_score(const Tournament *tournament, const Standings *standings,
                             const Standing *row, const RoundShare *share) {
    bool swiss = tournament->format == FORMAT_SWISS;
    int rounds = tournament->has_ended && tournament->edition >= EDITION_STRICT
                     ? standings->round_count
                     : tournament->rounds;
    if (share->opponent == NO_ENTRANT)
        return swiss ? fmin(row->points, rounds * tournament->games_per_pairing / 2.0) : 0;
    const Standing *opponent = &standings->rows[share->opponent];
    if (!swiss)
        return opponent->points;
    double adjusted = adjusted_score(tournament, opponent, standings->round_count);
    return share->kind == SHARE_PLAYED ? adjusted : fmin(row->points, adjusted);
}

static void add_tie_breaks(const Tournament *tournament, const Standings *standings,
                           Standing *row) {
    for (int i = 0; i < standings->round_count; i++) {
        RoundShare *share = &row->rounds[i];
        share->opponent_score = opponent_score(tournament, standings, row, share);
        share->buchholz = tournament->format == FORMAT_SWISS ? share->opponent_score : 0;
        share->sonneborn_berger = share->points * share->opponent_score;
        row->buchholz += share->buchholz;
        row->sonneborn_berger += share->sonneborn_berger;
    }
}

static int compare_climbers(const Standing *a, const Standing *b) {
    if (!a->played || !b->played)
        return !a->played - !b->played;
    return (ladder_merit(a->rating) < ladder_merit(b->rating)) -
           (ladder_merit(a->rating) > ladder_merit(b->rating));
}

/* Below 0 if `a` is ahead. Only a knockout's rows have reached a round, and a ladder's a rating. */
static int compare_merit(const Standing *a, const Standing *b) {
    if (a->disqualified != b->disqualified)
        return a->disqualified - b->disqualified;
    if (a->rating.deviation > 0)
        return compare_climbers(a, b);
    if (a->round_reached)
        return b->round_reached - a->round_reached;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    if (a->buchholz != b->buchholz)
        return a->buchholz > b->buchholz ? -1 : 1;
    return (a->sonneborn_berger < b->sonneborn_berger) -
           (a->sonneborn_berger > b->sonneborn_berger);
}

static int by_merit_then_seed(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    int order = compare_merit(a, b);
    return order ? order : a->entrant - b->entrant;
}

static void rank_rows(Standing *rows, int count) {
    qsort(rows, count, sizeof *rows, by_merit_then_seed);
    for (int i = 0; i < count; i++)
        rows[i].rank = i > 0 && !compare_merit(&rows[i - 1], &rows[i]) ? rows[i - 1].rank : i + 1;
}

bool standings_compute(const Tournament *tournament, Standings *standings) {
    int count = tournament->entrant_count;
    int pairing_count = tournament->format == FORMAT_LADDER ? 0 : tournament->pairing_count;
    int round_count = pairing_count ? tournament->pairings[pairing_count - 1].round : 0;
    /* One to spare, because asking for nothing may give NULL. */
    *standings = (Standings){.rows = calloc(count + 1, sizeof(Standing)),
                             .count = count,
                             .round_count = round_count,
                             .shares = calloc((size_t)count * round_count + 1, sizeof(RoundShare))};
    if (!standings->rows || !standings->shares) {
        standings_free(standings);
        return false;
    }
    start_rows(tournament, standings);
    for (int i = 0; i < pairing_count; i++)
        add_pairing(tournament, &tournament->pairings[i], standings->rows);
    for (int entrant = 0; entrant < count; entrant++)
        add_tie_breaks(tournament, standings, &standings->rows[entrant]);
    rank_rows(standings->rows, count);
    return true;
}

void standings_free(Standings *standings) {
    free(standings->rows);
    free(standings->shares);
    *standings = (Standings){0};
}

bool standing_is_a_winner(const Tournament *tournament, const Standing *row) {
    if (row->rank > 1 || row->disqualified)
        return false;
    return tournament->format == FORMAT_KNOCKOUT ? row->round_reached > tournament->rounds
                                                 : row->won + row->drawn > 0;
}
