/* A seeded bracket. A round's pairings, byes included, go from its top to its bottom, so that the
 * winners of each two neighbours meet next. */
#include <stdlib.h>

#include "rules/tournament/format.h"
#include "rules/tournament/pairing.h"
#include "rules/tournament/sides.h"
#include "rules/tournament/tie_breaks.h"

static int count_rounds(int entrant_count) {
    int rounds = 1;
    while (1 << rounds < entrant_count)
        rounds++;
    return rounds;
}

/* A bracket doubles by putting under each seed the one that it should beat: 1 2, then 1 4 2 3. */
static int seed_on_line(int line, int rounds) {
    int seed = 0;
    for (int depth = 1; depth <= rounds; depth++)
        if (line >> (rounds - depth) & 1)
            seed = (1 << depth) - 1 - seed;
    return seed;
}

static int first_opponent(int entrant_count, int seed) {
    int opponent = (1 << count_rounds(entrant_count)) - 1 - seed;
    return opponent < entrant_count ? opponent : NO_ENTRANT;
}

static int pair_seeds(int entrant_count, const SideHistory *sides, Pairing *pairings) {
    int rounds = count_rounds(entrant_count), count = 1 << (rounds - 1), boards = 0;
    for (int i = 0; i < count; i++) {
        int higher = seed_on_line(2 * i, rounds), lower = seed_on_line(2 * i + 1, rounds);
        pairings[i] = lower < entrant_count ? sides_assign(sides, 1, boards++, higher, lower)
                                            : pairing_new(1, higher, NO_ENTRANT);
    }
    return count;
}

static bool is_barred(const Tournament *tournament, const Pairing *pairing, int place) {
    return tournament->edition >= EDITION_STRICT &&
           (pairing->withdrawn[place] || pairing_forfeited_by(tournament, pairing, place));
}

/* The entrant who goes through a pairing that is over, or NO_ENTRANT. A tie goes to the higher
 * seed, which is the lower number. */
static int pairing_winner(const Tournament *tournament, const Pairing *pairing) {
    const int *entrants = pairing->entrants;
    if (is_barred(tournament, pairing, 0))
        return is_barred(tournament, pairing, 1) ? NO_ENTRANT : entrants[1];
    if (is_barred(tournament, pairing, 1) || pairing_is_bye(pairing))
        return entrants[0];
    if (pairing->won[0] != pairing->won[1])
        return entrants[pairing->won[1] > pairing->won[0]];
    return entrants[entrants[1] < entrants[0]];
}

static int pair_winners(const Tournament *tournament, int round, const SideHistory *sides,
                        Pairing *pairings) {
    int count = 0;
    for (int i = 0; i + 1 < tournament->pairing_count; i += 2) {
        const Pairing *neighbours = &tournament->pairings[i];
        if (neighbours->round != round - 1)
            continue;
        int a = pairing_winner(tournament, &neighbours[0]),
            b = pairing_winner(tournament, &neighbours[1]);
        int lesser = a < b ? a : b, greater = a < b ? b : a;
        pairings[count] = lesser == NO_ENTRANT ? pairing_new(round, greater, NO_ENTRANT)
                                               : sides_assign(sides, round, count, lesser, greater);
        if (lesser == NO_ENTRANT && greater != NO_ENTRANT)
            pairings[count].withdrawn[0] = tournament->withdrawn[greater];
        count++;
    }
    return count;
}

static int pair(const Tournament *tournament, int round, Pairing *pairings) {
    SideHistory *sides = sides_histories(tournament);
    if (!sides)
        return -1;
    int count = round == 1 ? pair_seeds(tournament->entrant_count, sides, pairings)
                           : pair_winners(tournament, round, sides, pairings);
    free(sides);
    return count;
}

static bool has_put_out(const Tournament *tournament, int entrant) {
    for (int i = tournament->pairing_count - 1; i >= 0; i--) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->entrants[0] == entrant || pairing->entrants[1] == entrant)
            return pairing_winner(tournament, pairing) != entrant;
    }
    return tournament->pairing_count > 0;
}

/* Only the round reached decides. Sonneborn-Berger is there to be shown. */
static void rank(const Tournament *tournament, Standings *standings) {
    Standing *rows = standings->rows;
    for (int i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing_is_over(tournament->format, tournament->games_per_pairing, pairing) &&
            pairing_winner(tournament, pairing) != NO_ENTRANT)
            rows[pairing_winner(tournament, pairing)].round_reached = pairing->round + 1;
    }
    for (Standing *row = rows; row < rows + standings->count; row++) {
        tie_breaks_add_plain(standings, row);
        if (!row->round_reached)
            row->round_reached = 1;
        row->merit[0] = row->round_reached;
    }
}

/* Nobody has if neither finalist came. */
static bool has_won(const Tournament *tournament, const Standing *row) {
    return row->round_reached > tournament->rounds;
}

const FormatRules KNOCKOUT_RULES = {
    .name = "knockout",
    .max_entrants = 1024,
    .round_count = count_rounds,
    .pair = pair,
    .first_opponent = first_opponent,
    .has_put_out = has_put_out,
    .extra_games_if_tied = KNOCKOUT_EXTRA_GAMES,
    .rank = rank,
    .has_won = has_won,
};
