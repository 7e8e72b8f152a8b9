/* What all formats share: games and points are added up from the pairings, the format says what
 * each row is ranked by, and the rows are sorted. */
#include "rules/standings.h"

#include <stdlib.h>

#include "rules/tournament/format.h"
#include "rules/tournament/pairing.h"

const char *share_kind_name(ShareKind kind) {
    static const char *const NAMES[] = {
        [SHARE_PLAYED] = "played",           [SHARE_BYE] = "bye",
        [SHARE_FORFEIT_WIN] = "forfeit_win", [SHARE_FORFEIT_LOSS] = "forfeit_loss",
        [SHARE_ABSENT] = "absent",           [SHARE_CANCELLED] = "cancelled",
        [SHARE_HALF_BYE] = "half_bye"};
    return NAMES[kind];
}

static void start_rows(const Tournament *tournament, Standings *standings) {
    for (int entrant = 0; entrant < standings->count; entrant++) {
        Standing *row = &standings->rows[entrant];
        row->entrant = entrant;
        row->disqualified = tournament->disqualified && tournament->disqualified[entrant];
        row->rounds = &standings->shares[entrant * standings->round_count];
        for (int i = 0; i < standings->round_count; i++)
            row->rounds[i] = (RoundShare){.kind = SHARE_ABSENT, .opponent = NO_ENTRANT};
    }
}

static bool is_cancelled(const Tournament *tournament, const Pairing *pairing) {
    return tournament->has_ended && !pairing->games &&
           !pairing_is_over(tournament->format, tournament->games_per_pairing, pairing);
}

/* Whether the last round was called off before any of its games had a result. */
static bool last_round_is_void(const Tournament *tournament, int round_count) {
    bool has_cancelled = false;
    for (int i = 0; round_count && i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->round == round_count && pairing->games)
            return false;
        has_cancelled |= is_cancelled(tournament, pairing);
    }
    return has_cancelled;
}

/* It then adds nothing for anybody: a bye in it is no point, and to have missed it is no absence.
 */
static void void_last_round(Standings *standings) {
    standings->rounds_held--;
    for (Standing *row = standings->rows; row < standings->rows + standings->count; row++) {
        RoundShare *share = &row->rounds[standings->rounds_held];
        row->points -= share->points;
        *share = (RoundShare){SHARE_CANCELLED, share->opponent};
    }
}

static ShareKind kind_of(const Tournament *tournament, const Pairing *pairing, int place) {
    if (is_cancelled(tournament, pairing))
        return SHARE_CANCELLED;
    if (pairing_is_bye(pairing))
        return pairing->is_half_bye ? SHARE_HALF_BYE : SHARE_BYE;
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
    row->failures += pairing->failed[place];
}

static void add_pairing(const Tournament *tournament, const Pairing *pairing, Standing *rows) {
    for (int place = 0; place < 2 && pairing->entrants[place] != NO_ENTRANT; place++)
        add_place(tournament, pairing, place, &rows[pairing->entrants[place]]);
}

/* Below 0 if `a` is ahead. */
static int compare_merit(const Standing *a, const Standing *b) {
    int order = 0;
    for (int i = 0; !order && i < STANDING_MERITS; i++)
        order = (a->merit[i] < b->merit[i]) - (a->merit[i] > b->merit[i]);
    return order;
}

static int compare_places(const Standing *a, const Standing *b) {
    return a->disqualified == b->disqualified ? compare_merit(a, b)
                                              : a->disqualified - b->disqualified;
}

static int by_place_then_seed(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    int order = compare_places(a, b);
    return order ? order : a->entrant - b->entrant;
}

static void rank_rows(Standing *rows, int count) {
    qsort(rows, count, sizeof *rows, by_place_then_seed);
    for (int i = 0; i < count; i++)
        rows[i].rank = i > 0 && !compare_places(&rows[i - 1], &rows[i]) ? rows[i - 1].rank : i + 1;
    bool best_is_disqualified = false;
    for (int i = 1; i < count; i++)
        best_is_disqualified |= compare_merit(&rows[i], &rows[0]) < 0;
    for (int i = 0; i < count && rows[i].rank == 1; i++)
        rows[i].is_promoted = best_is_disqualified;
}

bool standings_compute(const Tournament *tournament, Standings *standings) {
    int count = tournament->entrant_count;
    int pairing_count = tournament_has_rounds(tournament->format) ? tournament->pairing_count : 0;
    int round_count = pairing_count ? tournament->pairings[pairing_count - 1].round : 0;
    /* One to spare, because asking for nothing may give NULL. */
    *standings = (Standings){.rows = calloc(count + 1, sizeof(Standing)),
                             .count = count,
                             .round_count = round_count,
                             .rounds_held = round_count,
                             .shares = calloc((size_t)count * round_count + 1, sizeof(RoundShare))};
    if (!standings->rows || !standings->shares) {
        standings_free(standings);
        return false;
    }
    start_rows(tournament, standings);
    for (int i = 0; i < pairing_count; i++)
        add_pairing(tournament, &tournament->pairings[i], standings->rows);
    if (last_round_is_void(tournament, round_count))
        void_last_round(standings);
    format_rules(tournament->format)->rank(tournament, standings);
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
    if (row->is_promoted)
        return row->played > 0;
    const FormatRules *rules = format_rules(tournament->format);
    return rules->has_won ? rules->has_won(tournament, row) : row->won + row->drawn > 0;
}
