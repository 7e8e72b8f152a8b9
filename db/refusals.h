/* Offers that one player has turned down from another, for the limit on pestering. */
#ifndef MORPION_DB_REFUSALS_H
#define MORPION_DB_REFUSALS_H

#include "db/records.h"
#include "db/store.h"

enum { REFUSAL_LIFE_MS = 3600 * 1000 };

/* The numbers are stored. */
typedef enum {
    OFFER_OF_A_MATCH,
    OFFER_OF_A_DRAW,
    OFFER_OF_A_RATED_PAIRING, /* by matchmaking; its sender is the refuser too */
} Offer;

typedef struct {
    PlayerKey sender, refuser;
    Offer offer;
} Refusal;

/* Also clears away a few that are too old. */
void store_add_refusal(Store *store, const Refusal *refusal, int64_t now_at);
/* The time of the `count`th latest of its like; 0 if there are fewer. */
int64_t store_find_refusal(Store *store, const Refusal *refusal, int count);

#endif
