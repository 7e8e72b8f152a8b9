#include "server/features/tournaments/titles.h"

#include <string.h>

#include "server/features/tournaments/store/tournaments.h"
#include "server/site/feature.h"

void tournament_save_title(Txn *txn, TournamentRecord *tournament, PlayerKey author) {
    TournamentRecord before;
    bool is_renamed = store_load_tournament(txn->store, tournament->key, &before) &&
                      strcmp(before.name, tournament->name) != 0;
    store_save_tournament(txn->store, tournament);
    features_tell(txn, (Event){EVENT_TITLE_CHANGED, author, .tournament = tournament,
                               .former_name = is_renamed ? before.name : NULL});
}
