/* What a request with an idempotency key first gave, so that a repeat can give it again. */
#ifndef MORPION_DB_RECEIPTS_H
#define MORPION_DB_RECEIPTS_H

#include "db/records.h"
#include "db/store.h"

typedef struct {
    PlayerKey player;
    char request_key[RECORD_DIGEST_SIZE];
    char fingerprint[RECORD_DIGEST_SIZE]; /* of the whole request */
    int status;
    char resource[RECORD_ID_SIZE];
} Receipt;

/* Finds one of the last 24 hours by `player` and `request_key`, and fills in the rest. */
bool store_load_receipt(Store *store, Receipt *receipt, int64_t now_at);
/* Also clears away a few that are too old. */
void store_add_receipt(Store *store, const Receipt *receipt, int64_t now_at);

#endif
