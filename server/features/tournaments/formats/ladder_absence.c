/* A ladder pairs those who are present, and to be present is only to hold a connection open. A
 * page that was left open does that, and so does a program that hangs. Each game that they miss
 * wastes somebody's time, so after one they rest until they act.
 *
 * To act is to join again, or to begin a new wait for one's turn. The connection that was open
 * during the missed game does not count, and nor does any other request, since a page makes those
 * by itself. A program that was only late is soon back: if it polls, it polls again, and
 * `morpion bot` asks once for its turn after such a game.
 *
 * A broken program may poll for ever too. So one who misses again, or who was asking for their turn
 * all through the missed game, also waits a minute, and twice as long each further time. Joining
 * ends that wait as well, and playing a game starts the count again.
 *
 * In a hosted ladder nobody has to be there, so nobody rests. */
#include "server/features/tournaments/formats/ladder_absence.h"

#include <stdlib.h>
#include <sys/param.h>

#include "db/outcome.h"
#include "server/features/tournaments/store/tournaments.h"

enum {
    FIRST_PENALTY_MS = 60000,
    LONGEST_PENALTY_MS = 3600000,
    MOST_DOUBLINGS = 6,
    SHARED_AT_ONCE = 256,
    SHARE_EVERY_MS = 1000,
};

static bool has_asked_since(const Txn *txn, PlayerKey player, int64_t since_ms) {
    return online_last_began_ms(txn->site->online, player) >= MAX(since_ms, 1);
}

static void begin_rest(Txn *txn, int64_t tournament, PlayerKey player, int64_t game_began_ms) {
    Entrant entry;
    LadderEntrant entrant;
    if (!store_find_entrant(txn->store, tournament, player, &entry) || !entrant_can_play(&entry) ||
        entry.person.computer_level ||
        !store_load_ladder_entrant(txn->store, tournament, entry.seed, &entrant))
        return;
    bool ignored_its_turn = has_asked_since(txn, player, game_began_ms);
    entrant.no_shows = MAX(entrant.no_shows + 1, ignored_its_turn ? 2 : 1);
    store_save_ladder_entrant(txn->store, tournament, &entrant);
    store_save_absentee(txn->store, &(Absentee){tournament, player, MAX(txn->now_ms, 1)});
}

void ladder_note_absentees(Txn *txn, const TournamentRecord *tournament, const MatchRecord *game) {
    if (tournament->status != TOURNAMENT_RUNNING || tournament->hosted)
        return;
    const Match *match = &game->match;
    int64_t began_ms = txn->now_ms - (txn->now_at - game->created_at);
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (final_outcome(game, seat->side) == OUTCOME_LOST)
            begin_rest(txn, tournament->key, seat->player, began_ms);
}

int64_t ladder_pause_ms(const TournamentRecord *tournament, const LadderEntrant *entrant) {
    if (!entrant->absent_since_ms || entrant->no_shows < 2)
        return tournament->round_delay_ms;
    int64_t penalty_ms = (int64_t)FIRST_PENALTY_MS << MIN(entrant->no_shows - 2, MOST_DOUBLINGS);
    return MAX(tournament->round_delay_ms, MIN(penalty_ms, LONGEST_PENALTY_MS));
}

bool ladder_still_rests(Txn *txn, const Absentee *absentee) {
    if (!has_asked_since(txn, absentee->player, absentee->since_ms))
        return true;
    store_remove_absentee(txn->store, absentee->tournament, absentee->player);
    return false;
}

/* It goes through them a part at a time, and then pauses. Only the writer's thread comes here. */
bool ladder_share_returns(Txn *txn, bool afresh) {
    static Absentee last;
    static int64_t last_round_ms;
    (void)afresh;
    if (!last.tournament && llabs(txn->now_ms - last_round_ms) < SHARE_EVERY_MS)
        return false;
    Absentees some = store_load_absentees(txn->store, &last, SHARED_AT_ONCE);
    for (int i = 0; i < some.count; i++)
        ladder_still_rests(txn, &some.items[i]);
    last = some.count == SHARED_AT_ONCE ? some.items[some.count - 1] : (Absentee){0};
    last_round_ms = txn->now_ms;
    free(some.items);
    return false;
}

bool ladder_end_rest(Txn *txn, const TournamentRecord *tournament, int seed) {
    LadderEntrant entrant;
    int64_t ready_ms = txn->now_ms + tournament->round_delay_ms;
    if (tournament->status != TOURNAMENT_RUNNING ||
        !store_load_ladder_entrant(txn->store, tournament->key, seed, &entrant) ||
        (!entrant.absent_since_ms && entrant.ready_ms <= ready_ms))
        return false;
    entrant.ready_ms = MIN(entrant.ready_ms, ready_ms);
    store_save_ladder_entrant(txn->store, tournament->key, &entrant);
    store_remove_absentee(txn->store, tournament->key, entrant.player);
    return true;
}
