#include "server/features/tournaments/hosted_games.h"

#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/queue.h"
#include "server/features/tournaments/store/queue.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/unplayed.h"
#include "server/site/matches/aborting.h"

static bool may_begin_one(Store *store, const TournamentRecord *tournament, int64_t now_ms) {
    return tournament->hosted && queue_count_places(store, tournament) &&
           !unplayed_load_permission(store, tournament, now_ms).wait;
}

WaitingGames hosted_list_waiting(Store *store, const TournamentRecord *tournament, int64_t now_ms,
                                 int limit) {
    if (!may_begin_one(store, tournament, now_ms))
        return (WaitingGames){0};
    return store_load_waiting_games(store, tournament->key, limit);
}

static void tell_pace(Txn *txn, const TournamentRecord *tournament, bool host_is_idle) {
    const Pace *pace = format_of(tournament)->pace;
    if (pace->follow_host)
        pace->follow_host(txn, tournament, host_is_idle);
}

Snapshot *hosted_begin_game(Txn *txn, TournamentRecord *tournament, const WaitingGame *game,
                            const char *const sha256[2]) {
    int64_t key = tournament->key;
    NeedyPairing needy;
    if (!store_load_tournament(txn->store, key, tournament) ||
        !may_begin_one(txn->store, tournament, txn->now_ms) || games_have_closed(txn, tournament) ||
        !store_find_waiting(txn->store, key, game, &needy))
        return NULL;
    Snapshot *match = games_begin_hosted(txn, tournament, &needy, sha256);
    store_load_tournament(txn->store, key, tournament); /* a forfeit may have ended its round */
    tell_pace(txn, tournament, false);
    /* The work shows why the others wait, for as long as they do. */
    if (unplayed_ask_for_game(txn, tournament).wait)
        queue_wake(txn, tournament);
    return match;
}

void hosted_play_again(Txn *txn, Snapshot *match) {
    if (!match_is_over(&match->record.match))
        aborting_do(txn, match, ABORT_HOST_LOST, 0, NULL);
}

void hosted_ask_for_other_games(Txn *txn, const TournamentRecord *tournament) {
    tell_pace(txn, tournament, true);
}

void hosted_note_program(Txn *txn, const TournamentRecord *tournament, PlayerKey player,
                         bool has_ready_program) {
    store_set_has_program(txn->store, tournament->key, player, has_ready_program);
    if (has_ready_program)
        entries_have_come(txn, tournament);
}
