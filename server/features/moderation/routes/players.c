/* Suspending, renaming and recovering a player, and giving them rights. */
#include <string.h>

#include "api/emit.h"
#include "db/players.h"
#include "server/features/moderation/openapi.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/calls/moderating.h"
#include "server/site/players/accounts.h"
#include "server/site/players/routes/account_steps.h"

static bool refuse_moderator(Call *call, const char *what) {
    return problem_set(&call->problem, PROBLEM_FORBIDDEN, "Only the admin may %s.", what) ||
           problem_name_rule(&call->problem, "admin_only");
}

bool moderation_check_act(Call *call) {
    CALL_NEW_STATE(call, Account, NULL);
    return moderating_check_reason(call) &&
           (call->is_admin || limits_spend(call, &RATE_MODERATING, NULL, 1));
}

static bool find_subject(Call *call, Store *store, PlayerRecord *player) {
    return account_find_managed(call, store, player) &&
           moderating_may_act_on(call, store, player->person.key);
}

bool moderation_check_change(Call *call) {
    if (!call->is_admin &&
        (field_given(call->body, "moderator") || field_given(call->body, "may_enrol")))
        return refuse_moderator(call, "send \"moderator\" or \"may_enrol\"");
    return moderation_check_act(call);
}

static bool is_about_suspension(const Call *call) {
    bool has_reason_alone = field_given(call->body, "reason") && json_object_size(call->body) == 1;
    return has_reason_alone || field_given(call->body, "suspended");
}

static bool may_change_suspension(Call *call, Store *store, const PlayerRecord *player) {
    return call->is_admin || !is_about_suspension(call) || !player->suspended ||
           store_load_suspension(store, player->person.key).by ||
           refuse_moderator(call, "change a suspension that the admin made");
}

/* Until then, their teacher has a slip that signs in as them. */
static bool may_become_moderator(Call *call, const PlayerRecord *player) {
    return !field_bool(call->body, "moderator", false) || !player->enrolled_by ||
           player->ever_had_password ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "A roster made this account, so it needs a password before it can be a "
                       "moderator's.") ||
           problem_name_rule(&call->problem, "pupil");
}

/* A form may send the present name back, even one that nobody could choose afresh. */
static bool change_name(Call *call, Txn *txn, PlayerRecord *player) {
    const char *wanted = field_text(call->body, "name");
    Person before = player->person;
    char name[NAME_TEXT_SIZE];
    if (!wanted || !strcmp(wanted, before.name))
        return true;
    if (!name_check(wanted, "name", name, &call->problem) ||
        !account_change(txn, player, &(AccountChange){.name = name, .is_imposed = true}))
        return false;
    moderating_log(call, txn, (Act){"rename", before.key, .detail = before.name});
    return true;
}

static void change_rights(Call *call, Txn *txn, PlayerRecord *player) {
    const struct {
        const char *field, *giving, *taking;
        bool *is_held;
    } rights[] = {{"moderator", "add_moderator", "remove_moderator", &player->moderator},
                  {"may_enrol", "allow_enrolling", "forbid_enrolling", &player->may_enrol}};
    for (size_t i = 0; i < sizeof rights / sizeof *rights; i++) {
        bool is_wanted = field_bool(call->body, rights[i].field, *rights[i].is_held);
        if (is_wanted == *rights[i].is_held)
            continue;
        *rights[i].is_held = is_wanted;
        account_save_rights(txn, player);
        moderating_log(call, txn,
                       (Act){is_wanted ? rights[i].giving : rights[i].taking, player->person.key});
    }
}

/* Whether a suspension that stands is to have another reason, or to become the admin's own. */
static bool restates_suspension(const Call *call, Store *store, PlayerKey player) {
    Ruling suspension = store_load_suspension(store, player);
    const char *reason = field_text(call->body, "reason");
    return reason && (strcmp(reason, suspension.reason) != 0 || (call->is_admin && suspension.by));
}

static void change_suspension(Call *call, Txn *txn, PlayerRecord *player) {
    if (!is_about_suspension(call))
        return;
    bool is_wanted = field_bool(call->body, "suspended", player->suspended);
    Act act = {is_wanted ? "suspend" : "lift_suspension", player->person.key};
    if (is_wanted != player->suspended) {
        account_set_suspended(txn, player, is_wanted);
        moderating_log(call, txn, act);
    } else if (is_wanted && restates_suspension(call, txn->store, act.player)) {
        moderating_log(call, txn, act);
    }
}

/* The name goes first, since it is the only part that can still be refused. */
void moderation_write_change(Call *call, Txn *txn) {
    PlayerRecord *player = &CALL_STATE(call, Account)->player;
    if (!find_subject(call, txn->store, player) ||
        !may_change_suspension(call, txn->store, player) || !may_become_moderator(call, player) ||
        !change_name(call, txn, player))
        return;
    change_rights(call, txn, player);
    change_suspension(call, txn, player);
    account_emit(call, txn->store, player, false, NULL);
}

void moderation_answer_change(Call *call) {
    account_await_aftermath(call, CALL_STATE(call, Account)->player.person.key, answer_json);
}

/* Whoever recovers an account can use it, and a teacher's opens their class lists. */
static bool may_recover(Call *call, Store *store, const PlayerRecord *player) {
    bool is_teacher = player->may_enrol || store_has_enrolled(store, player->person.key);
    return call->is_admin || !is_teacher || refuse_moderator(call, "recover a teacher");
}

void moderation_write_recovery(Call *call, Txn *txn) {
    Account *account = CALL_STATE(call, Account);
    PlayerRecord *player = &account->player;
    if (!find_subject(call, txn->store, player) || !may_recover(call, txn->store, player))
        return;
    TokenRecord token = {.player = player->person.key, .origin = ORIGIN_MODERATOR};
    secret_new_token(account->token);
    secret_hash_token(account->token, token.hash);
    account_recover(txn, player, &token);
    moderating_log(call, txn, (Act){"recover", token.player});
}

void moderation_answer_recovery(Call *call) {
    account_answer_token(call, "");
}
