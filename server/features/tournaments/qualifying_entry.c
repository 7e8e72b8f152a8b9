#include "server/features/tournaments/qualifying_entry.h"

#include <stdlib.h>

#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/qualifying.h"
#include "server/features/tournaments/store/named_players.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/feature.h"

enum { ENTERED_AT_ONCE = 64 };

/* The gate is asked again, since a block or a suspension may have come after the choice. */
static void enter(Txn *txn, const TournamentRecord *tournament, const TournamentRecord *source,
                  const PlayerKeys *players) {
    PlayerKeys unwilling = store_find_unwilling(txn->store, source, tournament->organiser.key,
                                                players, qualifying_most_unasked(txn->site));
    PlayerKeys willing = {0};
    for (int i = 0; i < players->count; i++)
        if (!player_keys_have(&unwilling, players->items[i]))
            *LIST_ADD(&willing) = players->items[i];
    store_add_seeded_entrants(txn->store, tournament->key, &willing);
    store_add_qualifiers(txn->store, tournament, source, &willing);
    store_copy_roster_entries(txn->store, tournament->key, &willing);
    for (int i = 0; i < willing.count; i++)
        features_tell(txn,
                      (Event){EVENT_ENTRY_CHANGED, willing.items[i], .tournament = tournament});
    entries_have_come(txn, tournament);
    free(willing.items);
    free(unwilling.items);
}

/* One that was cancelled meanwhile takes nobody more. */
static void enter_part(Txn *txn, const TournamentRecord *tournament) {
    int place = 0;
    PlayerKeys part = store_take_awaited(txn->store, tournament->key, ENTERED_AT_ONCE, &place);
    TournamentRecord source;
    if (part.count && tournament->status == TOURNAMENT_OPEN &&
        store_load_tournament(txn->store, store_find_source(txn->store, tournament->key, place),
                              &source))
        enter(txn, tournament, &source, &part);
    free(part.items);
}

bool qualifying_enter_some(Txn *txn, Work *work) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, work->subject, &tournament))
        return false;
    enter_part(txn, &tournament);
    return store_has_awaited(txn->store, tournament.key);
}

void qualifying_enter_all(Txn *txn, const TournamentRecord *tournament) {
    while (store_has_awaited(txn->store, tournament->key))
        enter_part(txn, tournament);
}
