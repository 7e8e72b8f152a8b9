#include "server/site/players/spare_tokens.h"

#include <stdlib.h>

#include "common/memory.h"
#include "db/tokens.h"
#include "server/site/commit/writer.h"
#include "server/site/players/accounts.h"

enum {
    MAX_SPARES = 3,
    /* A list has a thousand accounts, and each may have a thousand tokens. A spare that lies under
     * more newer ones than this is left to account_limit_tokens. */
    TOKENS_LOOKED_AT = 16,
};

void spare_tokens_make_room(Txn *txn, const Person *person) {
    /* It does not ask whether any has ended, which on PostgreSQL would be a wait for each row. */
    store_trim_spare_tokens(txn->store, person->key, MAX_SPARES - 1, TOKENS_LOOKED_AT);
    txn_stage_player(txn, person, PLAYER_TOKENS_ENDED);
}

void spare_tokens_keep(Txn *txn, const Identity *identity) {
    store_note_token_used(txn->store, identity->token.hash);
    txn_stage_player(txn, &identity->person, 0); /* the caches have it as a spare */
}

typedef struct {
    Write write;
    Problem problem;
    Identity *identity;
} Use;

static void write_use(Write *write, Txn *txn) {
    const Identity *identity = CONTAINER_OF(write, Use, write)->identity;
    spare_tokens_keep(txn, identity);
    account_limit_tokens(txn, &identity->person, identity->token.hash);
}

static void free_use(Write *write) {
    Use *use = CONTAINER_OF(write, Use, write);
    shared_release(use->identity);
    free(use);
}

void spare_tokens_note_use(Site *site, Identity *identity) {
    Use *use = memory_new(sizeof *use);
    use->identity = shared_hold(identity);
    use->write = (Write){write_use,
                         free_use,
                         &use->problem,
                         LANE_OTHER,
                         (uint64_t)identity->person.key,
                         play_clock_awake_ms(site->clock)};
    if (!writer_submit(site->writer, &use->write))
        free_use(&use->write);
}
