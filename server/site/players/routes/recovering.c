/* Making a recovery code, and signing in with one.
 *
 * The code is used up, so an answer that is lost would lock its owner out. With an Idempotency-Key
 * the token is therefore worked out from the code and a receipt, and a repeat gives it again. */
#include "server/site/players/routes/recovering.h"

#include <stdio.h>

#include "api/emit.h"
#include "db/tokens.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/players/accounts.h"
#include "server/site/players/openapi.h"
#include "server/site/players/recovery.h"
#include "server/site/players/routes/account_steps.h"
#include "server/site/players/routes/proof.h"
#include "server/site/players/token_uses.h"

static void write_code(Call *call, Txn *txn) {
    PlayerRecord player;
    if (!proof_load_caller(call, txn->store, &player))
        return;
    call->status = 201;
    emit_object(&call->out, NULL);
    emit_text(&call->out, "code", recovery_make_code(txn, &player.person, call->token_hash).text);
    emit_object_end(&call->out);
}

static void make_code(Call *call) {
    call_write(call, write_code, answer_json);
}

void recovering_make_code(Call *call) {
    proof_check_password(call, make_code);
}

/* Tries are counted apart by address, by name and by the code's first character. So nobody
 * elsewhere can use up the owner's, and nor can a classmate by typing. */
bool recovering_check(Call *call) {
    const char *name = field_text(call->body, "name");
    if (!name || field_given(call->body, "password") || field_given(call->body, "code") ||
        field_is(call->body, "scope", "events"))
        return problem_field(&call->problem, name ? "recovery_code" : "name",
                             "Recovering takes \"name\" and \"recovery_code\", and nothing else.");
    Code *code = &CALL_STATE(call, Account)->code;
    bool is_a_code = code_read_recovery(field_text(call->body, "recovery_code"), code);
    char counted[RECORD_NAME_SIZE + 1];
    snprintf(counted, sizeof counted, "%c%s", is_a_code ? *code->text : '0', name);
    return limits_spend(call, &RATE_RECOVERIES, counted, 1) &&
           (is_a_code || problem_set(&call->problem, PROBLEM_UNAUTHORIZED,
                                     "A recovery code has 16 letters and digits, and none of them "
                                     "is 0, 1, A, E, I, L or O. Look at it again."));
}

/* False without an Idempotency-Key. The code is part of the key, so no other finds the receipt. */
static bool name_receipt(Call *call, Receipt *receipt) {
    const Account *account = CALL_STATE(call, Account);
    const char *key = http_header(call->exchange, "Idempotency-Key");
    if (!key || !*key)
        return false;
    *receipt = (Receipt){account->player.person.key, .status = 201};
    secret_digest(
        (const char *[]){"recovery", account->player.person.id, account->code.text, key, NULL},
        receipt->request_key);
    return true;
}

/* Sets the token. Once there is a password again, the first answer has evidently come. */
static bool is_repeat(Call *call, Store *store, int64_t now_at) {
    Account *account = CALL_STATE(call, Account);
    Receipt receipt;
    if (*account->player.password_hash || !name_receipt(call, &receipt) ||
        !store_load_receipt(store, &receipt, now_at))
        return false;
    char hash[RECORD_DIGEST_SIZE];
    secret_derive_token(account->code.text, receipt.resource, account->token);
    secret_hash_token(account->token, hash);
    return store_find_token(store, hash, &(TokenRecord){0});
}

/* Whether the code is yet to be used. If not, the request is a repeat, or else refused. */
static bool must_recover(Call *call, Store *store, int64_t now_at) {
    Account *account = CALL_STATE(call, Account);
    bool is_known =
        account_find(store, field_text(call->body, "name"), &account->player, &(Problem){0});
    if (is_known && recovery_code_fits(store, &account->player.person, &account->code))
        return true;
    if (!is_known || !is_repeat(call, store, now_at))
        problem_set(&call->problem, PROBLEM_UNAUTHORIZED,
                    "That name and recovery code do not go together. A code works once, and ends "
                    "with a newer code or a new password.");
    return false;
}

static void write_recovery(Call *call, Txn *txn) {
    Account *account = CALL_STATE(call, Account);
    if (!must_recover(call, txn->store, txn->now_at))
        return;
    Receipt receipt;
    if (name_receipt(call, &receipt)) {
        secret_new_id(receipt.resource);
        secret_derive_token(account->code.text, receipt.resource, account->token);
        store_add_receipt(txn->store, &receipt, txn->now_at);
    } else {
        secret_new_token(account->token);
    }
    TokenRecord token = {.player = account->player.person.key,
                         .origin = ORIGIN_RECOVERY_CODE,
                         .last_used_at = token_uses_hour_of(txn->now_at)};
    secret_hash_token(account->token, token.hash);
    account_recover(txn, &account->player, &token);
}

static void answer_token(Call *call) {
    account_answer_token(call, "");
}

static void recover(Call *call) {
    call_write(call, write_recovery, answer_token);
}

/* So that a wrong guess never troubles the writer. */
static void read_claim(Call *call, Reading *reading) {
    must_recover(call, reading->store, calendar_now_at(&call->site->calendar));
}

void recovering_sign_in(Call *call) {
    /* A token that came along has no part in this, and a first try may have ended it. */
    shared_release(call->caller);
    call->caller = NULL;
    call_read(call, read_claim, recover);
}
