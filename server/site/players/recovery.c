#include "server/site/players/recovery.h"

#include <sodium.h>
#include <stdio.h>

#include "db/players.h"
#include "db/recovery_codes.h"
#include "server/base/secrets.h"

/* With the id, so that one search of a stolen database cannot try every player at once. */
static void hash_code(const Person *person, const Code *code, char hash[RECORD_DIGEST_SIZE]) {
    secret_digest((const char *[]){"recovery code", person->id, code->text, NULL}, hash);
}

Code recovery_make_code(Txn *txn, const Person *person, const char *maker_hash) {
    Code code = code_for_recovery();
    RecoveryCode stored = {person->key, .created_at = txn->now_at};
    hash_code(person, &code, stored.hash);
    snprintf(stored.maker, sizeof stored.maker, "%s", maker_hash);
    store_save_recovery_code(txn->store, &stored);
    return code;
}

bool recovery_code_fits(Store *store, const Person *person, const Code *code) {
    RecoveryCode stored = {0};
    char hash[RECORD_DIGEST_SIZE];
    hash_code(person, code, hash);
    return store_load_recovery_code(store, person->key, &stored) &&
           sodium_memcmp(hash, stored.hash, sizeof hash) == 0;
}

/* It asks who made the code, and not whether that token is among those that end: a thief could
 * have made it with one that has signed out since. */
void recovery_end_doubtful_code(Txn *txn, PlayerKey player, const char *token_hash) {
    RecoveryCode code;
    PlayerRecord owner;
    if (store_load_recovery_code(txn->store, player, &code) &&
        strcmp(code.maker, token_hash) != 0 && store_load_player(txn->store, player, &owner) &&
        !*owner.password_hash)
        store_remove_recovery_code(txn->store, player);
}

void recovery_end_code(Txn *txn, const Event *event) {
    store_remove_recovery_code(txn->store, event->player);
}
