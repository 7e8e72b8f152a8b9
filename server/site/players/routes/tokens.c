/* Signing in.
 *
 * A new token is given for a name and password, for a token, or for a slip's code. A code stands
 * for the token on its slip: once that is found, the call goes on as if it had been sent.
 * recovering.c has the fourth way, by a recovery code.
 *
 * A suspended player may sign in too, in order to export their data or leave from a new device. The
 * new token is refused everywhere else, like their others. */
#include "db/tokens.h"
#include "db/players.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/idempotency.h"
#include "server/site/calls/limits.h"
#include "server/site/players/accounts.h"
#include "server/site/players/openapi.h"
#include "server/site/players/routes/account_steps.h"
#include "server/site/players/routes/recovering.h"
#include "server/site/players/spare_tokens.h"
#include "server/site/players/token_uses.h"

static void answer_token(Call *call) {
    bool is_from_slip = call->caller && !field_given(call->body, "password");
    account_answer_token(call, is_from_slip ? call->caller->token.slip_of : "");
}

static bool refuse_sign_in(Call *call) {
    return problem_set(&call->problem, PROBLEM_UNAUTHORIZED,
                       "That name and password do not go together. A player who never set a "
                       "password can only use a token.");
}

static bool find_code(Call *call, Store *store) {
    char hash[RECORD_DIGEST_SIZE];
    code_hash(&CALL_STATE(call, Account)->code, hash);
    return store_find_code(store, hash, call->token_hash) ||
           problem_set(&call->problem, PROBLEM_UNAUTHORIZED,
                       "No slip has this code. Look at it again. If it is right, the slip has been "
                       "ended: ask your teacher for a new one, or use your password.");
}

/* What was shown a moment ago may have been changed or ended while the job was queued. */
static bool still_entitled(Call *call, Store *store, PlayerRecord *player) {
    if (field_given(call->body, "code") && !find_code(call, store))
        return false;
    if (!field_given(call->body, "password"))
        return account_load_caller(store, call_player(call), player, &call->problem);
    PlayerRecord now;
    return (store_load_player(store, player->person.key, &now) &&
            strcmp(now.password_hash, player->password_hash) == 0) ||
           refuse_sign_in(call);
}

static TokenOrigin origin_of(const Call *call) {
    if (field_given(call->body, "password"))
        return ORIGIN_PASSWORD;
    return *call->caller->token.slip_of ? ORIGIN_SLIP_SIGN_IN : ORIGIN_TOKEN;
}

/* A suspended player may sign in, but not make one token from another. */
static bool is_open_to_caller(Call *call, Txn *txn) {
    TokenOrigin origin = origin_of(call);
    return origin == ORIGIN_PASSWORD ||
           (origin == ORIGIN_SLIP_SIGN_IN && !field_is(call->body, "scope", "events")) ||
           txn_token_stands(txn, &call->caller->token);
}

static void write_token(Call *call, Txn *txn) {
    Account *account = CALL_STATE(call, Account);
    if (!is_open_to_caller(call, txn) ||
        idempotency_is_token_repeat(call, txn, account->token, &account->player) ||
        !still_entitled(call, txn->store, &account->player))
        return;
    if (field_given(call->body, "code") && call->caller->token.is_spare)
        spare_tokens_keep(txn, call->caller);
    if (field_given(call->body, "code"))
        store_set_token_last_used(txn->store, call->token_hash, token_uses_hour_of(txn->now_at));
    if (field_is(call->body, "scope", "events")) {
        account_add_events_token(txn, &account->player.person, account->token,
                                 field_given(call->body, "password") ? "" : call->token_hash);
    } else {
        account_add_token(txn, &account->player.person, account->token, origin_of(call));
        account_limit_tokens(txn, &account->player.person, call->token_hash);
    }
    call->status = 201;
    idempotency_keep(call, txn, NULL);
}

static void make_token(Call *call) {
    call_write(call, write_token, answer_token);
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

/* Whoever else's token came with the request, the caller is now the slip's pupil. */
static void read_slip(Call *call, Reading *reading) {
    if (!find_code(call, reading->store))
        return;
    shared_release(call->caller);
    call->caller = reading_identity_even_if_suspended(reading, call->token_hash);
    call->token = CALL_STATE(call, Account)->code.text; /* the secret of an Idempotency-Key */
}

/* A whole class has one address, so a count for the address alone would let one pupil shut out all
 * the others. Codes are counted apart by their first two characters, which makes 576 counts: few
 * enough to stop a search, and too many to use up by typing. */
static bool check_code(Call *call) {
    Code *code = &CALL_STATE(call, Account)->code;
    if (field_given(call->body, "name") || field_given(call->body, "password"))
        return problem_field(&call->problem, "code",
                             "Send either \"code\", or \"name\" and \"password\".");
    if (!code_read(field_text(call->body, "code"), code, &call->problem))
        return false;
    const char beginning[] = {code->text[0], code->text[1], '\0'};
    return limits_spend(call, &RATE_CODES, beginning, 1);
}

bool tokens_check_request(Call *call) {
    CALL_NEW_STATE(call, Account, NULL);
    if (field_given(call->body, "recovery_code"))
        return recovering_check(call);
    if (field_given(call->body, "code"))
        return check_code(call);
    bool has_name = field_given(call->body, "name");
    if (has_name != field_given(call->body, "password"))
        return problem_field(&call->problem, has_name ? "password" : "name",
                             "Signing in takes both \"name\" and \"password\".");
    if (!has_name && !call->caller)
        return problem_set(
            &call->problem, PROBLEM_UNAUTHORIZED,
            "Send \"name\" and \"password\", a slip's \"code\", or else a player's token.");
    return account_is_within_limits(call, field_text(call->body, "name"));
}

void tokens_create(Call *call) {
    if (field_given(call->body, "recovery_code"))
        recovering_sign_in(call);
    else if (field_given(call->body, "code"))
        call_read(call, read_slip, make_token);
    else if (field_given(call->body, "name"))
        call_read(call, read_claimed_player, sign_in);
    else
        make_token(call);
}
