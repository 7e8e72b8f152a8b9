#include "server/features/tournaments/store/tournaments.h"

#include <stdio.h>
#include <stdlib.h>

#include "db/match_lists.h"
#include "rules/options.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/commit/due.h"
#include "tests/bench/fill/facts.h"
#include "tests/bench/fill/filler.h"

typedef struct {
    const char *name;
    TournamentFormat format;
    int entrants, games_per_pairing, rounds;
} Kind;

/* The first is held once. */
static const Kind KINDS[] = {
    {FILL_LARGEST_TOURNAMENT, FORMAT_ROUND_ROBIN, 128, 4},
    {"Class", FORMAT_SWISS, 41, 2, 7},
    {"Cup", FORMAT_KNOCKOUT, 200, 2},
    {"Club", FORMAT_ROUND_ROBIN, 10, 2},
};
enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS, ROUND_PAUSE_MS = 3600 * 1000 };

static int64_t count_matches(const Kind *kind, int entrants) {
    int rounds = kind->rounds ? kind->rounds : tournament_round_count(kind->format, entrants);
    return (int64_t)rounds * (entrants / 2) * kind->games_per_pairing;
}

static TournamentRecord draft(const Kind *kind, int number) {
    const Game *game = game_at(number % game_count());
    TournamentRecord tournament = {
        .settings = {game, options_default(game), {.per_move_ms = 60000}, .rated = number % 4 < 2},
        .format = kind->format,
        .games_per_pairing = kind->games_per_pairing,
        .rounds = kind->rounds,
        .first_move_ms = 60000};
    snprintf(tournament.name, sizeof tournament.name, "%s", kind->name);
    return tournament;
}

/* False if there was none. */
static bool play_active_matches(Filler *filler, const TournamentRecord *tournament) {
    MatchFilter filter = {.statuses = 1U << MATCH_ACTIVE,
                          .tournament = tournament->key,
                          .since_at = INT64_MIN,
                          .until_at = INT64_MAX};
    MatchList list = {0};
    store_list_matches(filler->txn.store, &filter, NULL, FILL_FEWEST_PLAYERS, &list);
    for (size_t i = 0; i < list.count; i++) {
        Snapshot *match = txn_match_unchecked(&filler->txn, list.items[i].id);
        if (match)
            filler_play_out(filler, match);
    }
    free(list.items);
    return list.count > 0;
}

void filler_add_tournament(Filler *filler, int number, int64_t most_matches) {
    const Kind *kind = &KINDS[number ? 1 + number % (KIND_COUNT - 1) : 0];
    int entrants = kind->entrants;
    while (entrants > 2 && count_matches(kind, entrants) > most_matches)
        entrants--;
    Txn *txn = &filler->txn;
    TournamentRecord tournament = draft(kind, number);
    tournament_create(txn, &tournament, filler->players[number].key);
    /* Each has one of the busy players. */
    tournament_enter(txn, &tournament, &filler->players[0], false);
    int first = 1 + (int)random_below(&filler->random, (uint32_t)(filler->player_count - entrants));
    for (int i = 0; i < entrants - 1; i++)
        tournament_enter(txn, &tournament, &filler->players[first + i], false);
    tournament_start(txn, &tournament);
    do {
        filler_set_time(filler, txn->now_at + ROUND_PAUSE_MS);
        rounds_run_due(txn);
        due_run_work(txn);
    } while (play_active_matches(filler, &tournament));
}
