#include "server/site/leaving.h"

#include <stdlib.h>

#include "db/players.h"
#include "db/tournaments.h"
#include "server/site/commit/due.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/deadlines.h"
#include "server/site/players/accounts.h"
#include "server/site/tournaments/tournaments.h"
#include "server/site/tournaments/unplayed.h"

void leaving_begin(Txn *txn, PlayerRecord *player) {
    account_remove(txn, player);
    unplayed_wake_events_of(txn, player->person.key);
    due_add_work(txn, WORK_LEAVING_TOURNAMENTS, player->person.key);
    due_add_work(txn, WORK_LEAVING_MATCHES, player->person.key);
}

bool leaving_is_under_way(Store *store, PlayerKey player) {
    Work work;
    return store_load_work(store, WORK_LEAVING_TOURNAMENTS, player, &work) ||
           store_load_work(store, WORK_LEAVING_MATCHES, player, &work) ||
           store_owes_endings(store, player);
}

bool leaving_tournaments(Txn *txn, Work *work) {
    PlayerRecord player;
    TournamentRecord tournament;
    if (!store_load_player(txn->store, work->subject, &player))
        return false;
    do {
        work->stage = store_next_tournament_of(txn->store, work->subject, work->stage);
        if (work->stage && store_load_tournament(txn->store, work->stage, &tournament))
            tournament_leave(txn, &tournament, &player.person);
    } while (work->stage && txn_has_room(txn));
    return work->stage;
}

/* A tournament's match is left to the withdrawal, or the next game would be made for them. */
bool leaving_matches(Txn *txn, Work *work) {
    MatchList list = {0};
    size_t next = 0;
    store_list_unfinished_keys(txn->store, work->subject, &list);
    while (next < list.count && list.items[next].key <= work->stage)
        next++;
    for (size_t first = next; next < list.count && (next == first || txn_has_room(txn)); next++) {
        work->stage = list.items[next].key;
        Snapshot *match = deadlines_load_by_key(txn, work->stage);
        if (match && !match->record.tournament)
            aborting_desert(txn, match, work->subject);
    }
    free(list.items);
    return next < list.count;
}
