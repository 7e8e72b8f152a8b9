/* Whom each player follows. */
#ifndef MORPION_SERVER_FEATURES_FOLLOWS_STORE_H
#define MORPION_SERVER_FEATURES_FOLLOWS_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"

typedef struct {
    PlayerKey *items; /* the caller frees it */
    int count;
} Followed;

bool store_is_following(Store *store, PlayerKey player, PlayerKey followed);
void store_set_following(Store *store, PlayerKey player, PlayerKey followed, bool is_following);
int store_count_followed(Store *store, PlayerKey player);
/* Those whose keys are above `after`, in order. */
Followed store_list_followed(Store *store, PlayerKey player, PlayerKey after);
/* Deletes some of the rows that have the player on either side. False if there were none. */
bool store_forget_some_follows(Store *store, PlayerKey player);

extern const Schema FOLLOWS_SCHEMA;

#endif
