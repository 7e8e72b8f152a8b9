/* The field `organisers`, with which a tournament's creator names others to run it too. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_ORGANISERS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_ORGANISERS_H

#include "server/features/tournaments/store/records.h"
#include "server/site/calls/call.h"

typedef struct {
    PlayerKey players[MAX_CO_ORGANISERS];
    int count;
    bool is_a_change;
} NamedOrganisers;

/* It only reads. `tournament` is NULL for one that the caller is making. False has set the problem.
 */
bool organisers_read(Call *call, Store *store, const TournamentRecord *tournament,
                     NamedOrganisers *named);
/* After the request's other changes, since it may leave the tournament without any organiser. */
void organisers_save(Txn *txn, int64_t tournament, const NamedOrganisers *named);

#endif
