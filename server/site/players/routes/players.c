/* Registering, showing, changing and removing players.
 *
 * Hashing a password is slow, so it has threads of its own and comes before the write. To change a
 * password, a call reads the present hash, checks and hashes there, and then goes to the writer.
 * That refuses if the present hash has changed meanwhile.
 *
 * A removal leaves due work behind, such as resigning the player's matches. Its answer waits until
 * that is done. */

#include "api/emit.h"
#include "api/names.h"
#include "api/player_view.h"
#include "db/scores.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/idempotency.h"
#include "server/site/calls/limits.h"
#include "server/site/calls/moderating.h"
#include "server/site/calls/patience.h"
#include "server/site/players/accounts.h"
#include "server/site/players/invitations.h"
#include "server/site/players/openapi.h"
#include "server/site/players/routes/account_steps.h"
#include "server/site/players/routes/proof.h"

static void hash_password(Call *call, void *worker) {
    (void)worker;
    Account *account = CALL_STATE(call, Account);
    if (!secret_hash_password(field_text(call->body, "password"), account->password_hash))
        problem_set(&call->problem, PROBLEM_OVERLOADED,
                    "The server is short of memory for passwords. Try again shortly.");
}

static void write_player(Call *call, Txn *txn) {
    Account *account = CALL_STATE(call, Account);
    PlayerRecord *player = &account->player;
    if (!idempotency_is_token_repeat(call, txn, account->token, player)) {
        memcpy(player->person.name, account->name, sizeof account->name);
        memcpy(player->password_hash, account->password_hash, sizeof account->password_hash);
        player->bot = field_bool(call->body, "bot", false);
        if (!account_register(txn, player))
            return;
        account_add_token(txn, &player->person, account->token, ORIGIN_REGISTRATION);
        if (call->is_admin)
            moderating_log(call, txn, (Act){"register", player->person.key});
        call->status = 201;
        idempotency_keep(call, txn, NULL);
    }
    account_emit(call, txn->store, player, true, account->token);
}

static void answer_registered(Call *call) {
    answer_json_at(call, "/v1/players/", CALL_STATE(call, Account)->player.person.name);
}

static void register_player(Call *call) {
    call_write(call, write_player, answer_registered);
}

bool players_check_registration(Call *call) {
    Account *account = CALL_NEW_STATE(call, Account, NULL);
    const char *name = field_text(call->body, "name");
    if (call->service->registration_is_closed && !call->is_admin)
        return problem_set(
            &call->problem, PROBLEM_FORBIDDEN,
            "Registration is closed on this site. Ask whoever runs it for an account.");
    return (!name || name_check(name, "name", account->name, &call->problem)) &&
           (call->is_admin || limits_spend(call, &RATE_REGISTRATIONS, NULL, 1));
}

void players_register(Call *call) {
    if (field_given(call->body, "password"))
        call_compute(call, call->site->hashers, hash_password, register_player);
    else
        register_player(call);
}

static bool load_me(Call *call, Store *store, PlayerRecord *player) {
    return account_load_caller(store, call_player(call), player, &call->problem);
}

void players_read_one(Call *call, Reading *reading) {
    PlayerRecord player;
    bool is_own = !*call->parameters[0]; /* /v1/me names nobody */
    if (is_own ? load_me(call, reading->store, &player)
               : account_find_present(call, reading->store, call->parameters[0], &player))
        account_emit(call, reading->store, &player, is_own, NULL);
}

void players_read_versus(Call *call, Reading *reading) {
    PlayerRecord player, other;
    if (!account_find(reading->store, call->parameters[0], &player, &call->problem) ||
        !account_find(reading->store, call->parameters[1], &other, &call->problem))
        return;
    emit_object(&call->out, NULL);
    player_emit_tally(&call->out,
                      store_load_rivalry(reading->store, player.person.key, other.person.key,
                                         field_game(call->query, "game"),
                                         field_bool(call->query, "teams", true)));
    emit_object_end(&call->out);
}

static void write_change(Call *call, Txn *txn) {
    Account *account = CALL_STATE(call, Account);
    PlayerRecord player;
    if (!load_me(call, txn->store, &player))
        return;
    InvitationsFrom choice = invitations_read_choice(call->body, &player);
    if (!invitations_check_choice(&player, choice, &call->problem))
        return;
    bool new_password = *account->password_hash;
    /* Another change may have come first while this one was being hashed. */
    if (new_password && strcmp(player.password_hash, account->player.password_hash) != 0)
        proof_refuse(call);
    else if (account_change(txn, &player,
                            &(AccountChange){*account->name ? account->name : NULL,
                                             new_password ? account->password_hash : NULL,
                                             call->token_hash})) {
        invitations_choose(txn, &player, choice);
        account_emit(call, txn->store, &player, true, NULL);
    }
}

static void answer_changed(Call *call) {
    if (*CALL_STATE(call, Account)->name || field_given(call->body, "invitations_from"))
        account_await_aftermath(call, call_player(call), answer_json);
    else
        answer_json(call);
}

static void change_player(Call *call) {
    call_write(call, write_change, answer_changed);
}

static void hash_new_password(Call *call, void *worker) {
    const char *current_hash = CALL_STATE(call, Account)->player.password_hash;
    const char *current = field_text(call->body, "current_password");
    if (*current_hash && !current)
        problem_field(&call->problem, "current_password",
                      "You have a password, so changing it needs \"current_password\" too.");
    else if (*current_hash && !secret_check_password(current, current_hash))
        proof_refuse(call);
    else
        hash_password(call, worker);
}

static void read_me(Call *call, Reading *reading) {
    load_me(call, reading->store, &CALL_STATE(call, Account)->player);
}

static void check_passwords(Call *call) {
    call_compute(call, call->site->hashers, hash_new_password, change_player);
}

bool players_check_change(Call *call) {
    Account *account = CALL_NEW_STATE(call, Account, NULL);
    const char *name = field_text(call->body, "name");
    /* A form may send a guest's own name back, which no one could choose afresh. */
    bool is_renamed = name && strcmp(name, call->caller->person.name) != 0;
    return (!is_renamed || name_check(name, "name", account->name, &call->problem)) &&
           account_is_within_limits(call, call->caller->person.id);
}

void players_change_me(Call *call) {
    if (field_given(call->body, "password"))
        call_read(call, read_me, check_passwords);
    else
        change_player(call);
}

typedef struct {
    PlayerKey player;
    bool is_under_way;
    Patience patience;
} Removal;

static void read_removal(Call *call, Reading *reading) {
    Removal *removal = CALL_STATE(call, Removal);
    removal->is_under_way = account_removal_is_under_way(reading->store, removal->player);
}

static void look_at_removal(Call *call);

static void answer_once_removed(Call *call) {
    Removal *removal = CALL_STATE(call, Removal);
    if (removal->is_under_way)
        patience_await_effect(&removal->patience, call, look_at_removal);
    else
        account_await_aftermath(call, removal->player, answer_no_content);
}

static void look_at_removal(Call *call) {
    call_read(call, read_removal, answer_once_removed);
}

bool players_check_removal_by_admin(Call *call) {
    return moderating_check_reason(call);
}

/* From here on the call's state is the Removal. */
static void follow_removal(Call *call) {
    PlayerKey player =
        call->is_admin ? CALL_STATE(call, Account)->player.person.key : call_player(call);
    CALL_NEW_STATE(call, Removal, NULL)->player = player;
    look_at_removal(call);
}

static void write_removal_by_admin(Call *call, Txn *txn) {
    PlayerRecord *player = &CALL_NEW_STATE(call, Account, NULL)->player;
    if (!account_find_managed(call, txn->store, player))
        return;
    moderating_log(call, txn, (Act){"remove", player->person.key});
    account_remove(txn, player);
}

void players_remove(Call *call) {
    call_write(call, write_removal_by_admin, follow_removal);
}

static void write_own_removal(Call *call, Txn *txn) {
    PlayerRecord player;
    if (proof_load_caller(call, txn->store, &player))
        account_remove(txn, &player);
}

static void remove_caller(Call *call) {
    call_write(call, write_own_removal, follow_removal);
}

void players_remove_me(Call *call) {
    proof_check_password(call, remove_caller);
}
