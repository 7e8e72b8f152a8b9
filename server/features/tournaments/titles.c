#include "server/features/tournaments/titles.h"

#include "server/features/tournaments/store/tournaments.h"
#include "server/site/feature.h"

void tournament_save_title(Txn *txn, TournamentRecord *tournament, PlayerKey author) {
    store_save_tournament(txn->store, tournament);
    features_tell(txn, (Event){EVENT_TITLE_CHANGED, author, .tournament = tournament});
}
