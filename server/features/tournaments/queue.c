#include "server/features/tournaments/queue.h"

#include <limits.h>
#include <sys/param.h>

#include "server/features/tournaments/store/queue.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"

int queue_count_places(Store *store, const TournamentRecord *tournament) {
    if (tournament->status != TOURNAMENT_RUNNING || tournament->paused || tournament->overdue)
        return 0;
    if (!tournament->games_at_once)
        return INT_MAX;
    int in_play = store_count_games_in_play(store, tournament->key);
    return MAX(tournament->games_at_once - in_play, 0);
}

bool queue_must_wait(Store *store, const TournamentRecord *tournament) {
    return tournament->hosted ||
           (tournament->games_at_once &&
            (store_find_first_waiting(store, tournament->key, &(NeedyPairing){0}) ||
             !queue_count_places(store, tournament)));
}

void queue_wake(Txn *txn, const TournamentRecord *tournament) {
    if (tournament->status == TOURNAMENT_RUNNING &&
        store_find_first_waiting(txn->store, tournament->key, &(NeedyPairing){0}))
        due_add_work(txn, WORK_GAMES, tournament->key);
}

void queue_follow_suspension(Txn *txn, const TournamentRecord *tournament, PlayerKey player) {
    Entrant entrant;
    if (tournament->status == TOURNAMENT_RUNNING &&
        store_find_entrant(txn->store, tournament->key, player, &entrant) &&
        store_recall_waiting_game(txn->store, tournament->key, entrant.seed))
        due_add_work(txn, WORK_GAMES, tournament->key);
}
