#include "server/features/tournaments/qualifying_entry.h"

#include <stdlib.h>

#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/qualifying.h"
#include "server/features/tournaments/store/named_players.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/feature.h"

enum { ENTERED_AT_ONCE = 128 };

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
    for (int i = 0; i < willing.count; i++)
        features_tell(txn,
                      (Event){EVENT_ENTRY_CHANGED, willing.items[i], .tournament = tournament});
    entries_have_come(txn, tournament);
    free(willing.items);
    free(unwilling.items);
}

/* False if nobody was left. One that was cancelled meanwhile takes nobody more. */
static bool enter_part(Txn *txn, const TournamentRecord *tournament, const Sources *sources) {
    int place = 0;
    PlayerKeys part = store_take_awaited(txn->store, tournament->key, ENTERED_AT_ONCE, &place);
    TournamentRecord source;
    if (part.count && tournament->status == TOURNAMENT_OPEN && place >= 0 &&
        place < sources->count &&
        store_load_tournament(txn->store, sources->items[place].key, &source))
        enter(txn, tournament, &source, &part);
    free(part.items);
    return part.count;
}

/* Rosters come last, since one who came from a group may be on another group's roster alone. */
bool qualifying_enter_some(Txn *txn, Work *work) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, work->subject, &tournament))
        return false;
    Sources sources = store_load_sources(txn->store, tournament.key);
    if (!enter_part(txn, &tournament, &sources) && work->cursor < sources.count)
        store_copy_roster_entries(txn->store, sources.items[work->cursor++].key, tournament.key);
    free(sources.items);
    return work->cursor < sources.count;
}

void qualifying_enter_all(Txn *txn, const TournamentRecord *tournament) {
    Sources sources = store_load_sources(txn->store, tournament->key);
    for (bool more = sources.count; more;)
        more = enter_part(txn, tournament, &sources);
    free(sources.items);
}
