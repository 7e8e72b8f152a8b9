/* A player's one recovery code: see server/site/players/recovery.h. */
#ifndef MORPION_DB_RECOVERY_CODES_H
#define MORPION_DB_RECOVERY_CODES_H

#include "db/records.h"
#include "db/store.h"

typedef struct {
    PlayerKey player;
    char hash[RECORD_DIGEST_SIZE];
    char maker[RECORD_DIGEST_SIZE]; /* the hash of the token that asked for it */
    int64_t created_at;
} RecoveryCode;

bool store_load_recovery_code(Store *store, PlayerKey player, RecoveryCode *code);
/* In place of any that the player had. */
void store_save_recovery_code(Store *store, const RecoveryCode *code);
void store_remove_recovery_code(Store *store, PlayerKey player);

#endif
