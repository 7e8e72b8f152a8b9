/* Signing in and out, and recovering a player who is locked out. */
#include "api/emit.h"
#include "db/players.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/idempotency.h"
#include "server/site/players/accounts.h"
#include "server/site/players/openapi.h"
#include "server/site/players/routes/account_steps.h"

void tokens_answer(Call *call) {
    const Account *account = CALL_STATE(call, Account);
    emit_object(&call->out, NULL);
    emit_text(&call->out, "token", account->token);
    emit_text(&call->out, "scope", field_is(call->body, "scope", "events") ? "events" : "full");
    emit_text(&call->out, "name", account->player.person.name);
    emit_object_end(&call->out);
    call->status = 201;
    answer_json_at(call, "/v1/tokens/", "current");
}

static bool refuse_sign_in(Call *call) {
    return problem_set(&call->problem, PROBLEM_UNAUTHORIZED,
                       "That name and password do not go together. A player who never set a "
                       "password can only use a token.");
}

/* What was shown a moment ago may have been changed or ended while the job was queued. */
static bool still_entitled(Call *call, Store *store, PlayerRecord *player) {
    if (!field_given(call->body, "password"))
        return account_load_caller(store, call_player(call), player, &call->problem);
    PlayerRecord now;
    return (store_load_player(store, player->person.key, &now) &&
            strcmp(now.password_hash, player->password_hash) == 0) ||
           refuse_sign_in(call);
}

static void write_token(Call *call, Txn *txn) {
    Account *account = CALL_STATE(call, Account);
    if (idempotency_is_token_repeat(call, txn, account->token, &account->player) ||
        !still_entitled(call, txn->store, &account->player))
        return;
    if (field_is(call->body, "scope", "events")) {
        account_add_events_token(txn, &account->player.person, account->token,
                                 field_given(call->body, "password") ? "" : call->token_hash);
    } else {
        account_add_token(txn, &account->player.person, account->token);
        account_limit_tokens(txn, &account->player.person, call->token_hash);
    }
    call->status = 201;
    idempotency_keep(call, txn, NULL);
}

static void make_token(Call *call) {
    call_write(call, write_token, tokens_answer);
}

/* Names are public, so there is nothing to hide by hashing for one that does not exist. */
static void read_claimed_player(Call *call, Reading *reading) {
    PlayerRecord *player = &CALL_STATE(call, Account)->player;
    if (!account_find(reading->store, field_text(call->body, "name"), player, &call->problem) ||
        !*player->password_hash)
        refuse_sign_in(call);
}

static void check_password(Call *call, void *worker) {
    (void)worker;
    const Account *account = CALL_STATE(call, Account);
    if (!secret_check_password(field_text(call->body, "password"), account->player.password_hash))
        refuse_sign_in(call);
}

static void sign_in(Call *call) {
    call_compute(call, call->site->hashers, check_password, make_token);
}

bool tokens_check_request(Call *call) {
    bool has_name = field_given(call->body, "name");
    if (has_name != field_given(call->body, "password"))
        return problem_field(&call->problem, has_name ? "password" : "name",
                             "Signing in takes both \"name\" and \"password\".");
    if (!has_name && !call->caller)
        return problem_set(&call->problem, PROBLEM_UNAUTHORIZED,
                           "Send \"name\" and \"password\", or else a player's token.");
    return account_is_within_limits(call, field_text(call->body, "name"));
}

void tokens_create(Call *call) {
    CALL_NEW_STATE(call, Account, NULL);
    if (field_given(call->body, "name"))
        call_read(call, read_claimed_player, sign_in);
    else
        make_token(call);
}

void tokens_write_sign_out(Call *call, Txn *txn) {
    account_end_token(txn, &call->caller->person, call->token_hash);
}

void tokens_answer_sign_out(Call *call) {
    account_await_aftermath(call, call_player(call), answer_no_content);
}

void tokens_write_recovery(Call *call, Txn *txn) {
    Account *account = CALL_NEW_STATE(call, Account, NULL);
    if (!account_find_managed(call, txn->store, &account->player))
        return;
    account_change(txn, &account->player, &(AccountChange){.password_hash = ""});
    secret_new_token(account->token);
    account_add_token(txn, &account->player.person, account->token);
}
