/* Whom each player wants nothing to do with. */
#ifndef MORPION_SERVER_FEATURES_BLOCKS_STORE_H
#define MORPION_SERVER_FEATURES_BLOCKS_STORE_H

#include "db/records.h"
#include "db/schema.h"
#include "db/store.h"

bool store_is_blocked(Store *store, PlayerKey by, PlayerKey player);
void store_set_blocked(Store *store, PlayerKey by, PlayerKey player, bool blocked);
int store_count_blocks(Store *store, PlayerKey by);
/* The next by key, or 0. */
PlayerKey store_next_blocked(Store *store, PlayerKey by, PlayerKey after);

extern const Schema BLOCKS_SCHEMA;

#endif
