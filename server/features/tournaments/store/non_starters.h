/* Those on a tournament's roster who have no place in its standings: they left before the start, or
 * were never entered. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_NON_STARTERS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_NON_STARTERS_H

#include "db/store.h"
#include "server/features/tournaments/store/records.h"

/* In the order in which their accounts were made. Each has its person, `withdrawn` and
 * `disqualified`. */
Entrants store_load_non_starters(Store *store, const TournamentRecord *tournament);

#endif
