#include "server/site/calls/idempotency.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"
#include "db/players.h"
#include "db/tokens.h"

/* `salt` keeps a password in the body from being guessed through the stored fingerprint. */
static bool is_repeat(Call *call, Txn *txn, const char *salt) {
    const char *key = http_header(call->exchange, "Idempotency-Key");
    if (!key || !*key || !call->caller)
        return false;
    Receipt *receipt = call->receipt = memory_new(sizeof *receipt);
    char *body = call->body ? json_dumps(call->body, JSON_COMPACT | JSON_SORT_KEYS) : NULL;
    char fingerprint[RECORD_DIGEST_SIZE];
    secret_digest((const char *[]){salt, call->route->path, call->parameters[0], body, NULL},
                  fingerprint);
    free(body);
    secret_digest((const char *[]){key, NULL}, receipt->request_key);
    receipt->player = call_player(call);
    if (!store_load_receipt(txn->store, receipt, txn->now_at)) {
        memcpy(receipt->fingerprint, fingerprint, sizeof fingerprint);
        return false;
    }
    call->status = receipt->status;
    if (strcmp(receipt->fingerprint, fingerprint) != 0)
        problem_set(&call->problem, PROBLEM_IDEMPOTENCY_MISMATCH,
                    "You used this Idempotency-Key for a different request in the last 24 hours. "
                    "Send that request unchanged, or use a new key.");
    return true;
}

bool idempotency_is_repeat(Call *call, Txn *txn) {
    return is_repeat(call, txn, "");
}

void idempotency_keep(Call *call, Txn *txn, const char *resource) {
    if (!call->receipt)
        return;
    call->receipt->status = call->status;
    if (resource)
        snprintf(call->receipt->resource, sizeof call->receipt->resource, "%s", resource);
    store_add_receipt(txn->store, call->receipt, txn->now_at);
}

bool idempotency_is_token_repeat(Call *call, Txn *txn, char token[TOKEN_SIZE],
                                 PlayerRecord *owner) {
    bool repeat = is_repeat(call, txn, call->token);
    if (!call->receipt) {
        secret_new_token(token);
        return false;
    }
    if (!repeat)
        secret_new_id(call->receipt->resource);
    secret_derive_token(call->token, call->receipt->resource, token);
    if (!repeat || call->problem.code)
        return repeat;
    char hash[RECORD_DIGEST_SIZE];
    TokenRecord first;
    secret_hash_token(token, hash);
    if (!store_find_token(txn->store, hash, &first) ||
        !store_load_player(txn->store, first.player, owner))
        problem_set(
            &call->problem, PROBLEM_IDEMPOTENCY_MISMATCH,
            "The token that this Idempotency-Key made has since been ended. Use a new key.");
    return true;
}
