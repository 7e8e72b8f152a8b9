#include "server/site/players/accounts.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

#include "api/emit.h"
#include "api/wording.h"
#include "db/players.h"
#include "db/tokens.h"
#include "server/base/secrets.h"
#include "server/site/feature.h"
#include "server/site/players/retired_names.h"
#include "server/site/players/token_uses.h"

/* A page asks for one each time it loads, and nothing else would ever end them. */
enum { MAX_EVENTS_TOKENS = 100 };
/* A script may sign in each time it runs. Ending two at once brings down a number that is over. */
enum { MAX_FULL_TOKENS = 1000, ENDED_AT_ONCE = 2 };

_Static_assert((int)NAME_TEXT_SIZE == (int)RECORD_NAME_SIZE, "every name can be stored");

bool account_find(Store *store, const char *name, PlayerRecord *player, Problem *problem) {
    return look_alikes_find_owner(store, name, player) ||
           problem_set(problem, PROBLEM_NOT_FOUND, "There is no player called %s.",
                       wording_quote(name).text);
}

bool account_find_named(Store *store, const char *name, const char *field, PlayerRecord *player,
                        Problem *problem) {
    return (account_find(store, name, player, problem) && !player->deleted) ||
           problem_field(problem, field, "There is no player called %s.", wording_quote(name).text);
}

bool account_find_invitee(Store *store, const char *name, const char *field, PlayerRecord *player,
                          Problem *problem) {
    if (!account_find_named(store, name, field, player, problem))
        return false;
    return !player->person.computer_level ||
           problem_field(problem, field, "The computer takes no invitation. Send \"computer\": %d.",
                         player->person.computer_level);
}

bool account_passes(Barrier barrier, const Person *to, Problem *problem) {
    static const struct {
        const char *rule, *before_name, *after_name;
    } REFUSALS[] = {
        [BARRIER_OWN_BLOCK] = {"blocking", "You have blocked ", ". Lift the block first."},
        [BARRIER_THEIR_BLOCK] = {"blocked", "", " does not take matches with you."},
        [BARRIER_CUT_OFF] = {"unavailable", "", " cannot play on this site at present."},
        /* The same for every choice, so that it tells nobody who is a pupil. */
        [BARRIER_UNWELCOME] = {"no_invitations", "", " does not take invitations from you."},
    };
    return barrier == BARRIER_NONE ||
           problem_set(problem, PROBLEM_FORBIDDEN, "%s%s%s", REFUSALS[barrier].before_name,
                       to->name, REFUSALS[barrier].after_name) ||
           problem_name_rule(problem, REFUSALS[barrier].rule);
}

bool account_may_reach(Store *store, PlayerKey from, const Person *to, Problem *problem) {
    return account_passes(store_barrier(store, from, to->key), to, problem);
}

bool account_find_computer(Txn *txn, int level, PlayerRecord *player) {
    char name[RECORD_NAME_SIZE];
    snprintf(name, sizeof name, "computer-%d", level);
    return account_find(txn->store, name, player, txn->problem);
}

void account_emit_person(Buffer *out, Store *store, const char *field, const char *id_field,
                         PlayerKey key) {
    PlayerRecord player;
    bool is_there = key && store_load_player(store, key, &player);
    emit_text(out, field, is_there ? player.person.name : NULL);
    emit_text(out, id_field, is_there ? player.person.id : NULL);
}

bool account_load_caller(Store *store, PlayerKey key, PlayerRecord *player, Problem *problem) {
    return (store_load_player(store, key, player) && !player->deleted) ||
           problem_set(problem, PROBLEM_UNAUTHORIZED, "This token's player has been removed.");
}

static bool is_not_held(Store *store, const char *name, const Likenesses *likenesses,
                        const Person *owner, Problem *problem) {
    PlayerRecord holder = {0};
    if (account_find(store, name, &holder, &(Problem){0}) && holder.person.key != owner->key)
        return problem_set(problem, PROBLEM_NAME_TAKEN,
                           "The name \"%s\" is taken. Choose another or, if it is yours, sign in "
                           "with POST /v1/tokens.",
                           holder.person.name);
    PlayerKey similar = look_alikes_find(store, likenesses, owner);
    return !similar || !store_load_player(store, similar, &holder) ||
           problem_set(problem, PROBLEM_NAME_TAKEN,
                       "The name \"%s\" is taken, and this one differs from it only by look-alike "
                       "letters of another script. Choose another.",
                       holder.person.name);
}

static bool is_not_retired(Store *store, const Likenesses *likenesses, PlayerKey except,
                           Problem *problem) {
    return !retired_names_include(store, likenesses, except) ||
           problem_set(problem, PROBLEM_NAME_TAKEN,
                       "A moderator has taken this name out of use. Choose another.") ||
           problem_name_rule(problem, "retired_name");
}

bool account_name_is_free(Store *store, const char *name, const Likenesses *likenesses,
                          const Person *owner, Problem *problem) {
    return is_not_held(store, name, likenesses, owner, problem) &&
           is_not_retired(store, likenesses, 0, problem);
}

void account_add(Txn *txn, PlayerRecord *player, const NameForms *forms, PlayerKey key) {
    Person *person = &player->person;
    person->key = key;
    secret_new_id(person->id);
    player->created_at = txn->now_at;
    player->ever_had_password = *player->password_hash;
    if (*person->name) {
        look_alikes_add(txn->store, player, forms);
    } else {
        snprintf(person->name, sizeof person->name, "guest-%" PRId64, person->key);
        look_alikes_save(txn->store, player);
    }
}

bool account_register(Txn *txn, PlayerRecord *player) {
    const char *name = player->person.name;
    NameForms forms;
    look_alikes_work_out(name, &forms);
    if (*name &&
        !account_name_is_free(txn->store, name, &forms.likenesses, &(Person){0}, txn->problem))
        return false;
    account_add(txn, player, &forms, store_next_player_key(txn->store));
    return true;
}

static void add_token(Txn *txn, TokenRecord record, const char *token, const char *maker_hash) {
    secret_hash_token(token, record.hash);
    /* Asking for it counts as a use, which spares its first hour a write. */
    record.last_used_at = token_uses_hour_of(txn->now_at);
    store_add_token(txn->store, &record, maker_hash, txn->now_at);
}

void account_add_token(Txn *txn, const Person *person, const char *token, TokenOrigin origin) {
    add_token(txn, (TokenRecord){.player = person->key, .origin = origin}, token, "");
}

static void remove_token(Txn *txn, const Person *person, const char *token_hash) {
    store_remove_token(txn->store, person->key, token_hash);
    txn_stage_player(txn, person, PLAYER_TOKENS_ENDED);
}

void account_limit_tokens(Txn *txn, const Person *person, const char *kept_hash) {
    char hash[RECORD_DIGEST_SIZE];
    for (int i = 0; i < ENDED_AT_ONCE && store_find_surplus_token(txn->store, person->key,
                                                                  MAX_FULL_TOKENS, kept_hash, hash);
         i++) {
        remove_token(txn, person, hash);
        features_tell(txn, (Event){EVENT_TOKEN_ENDED, person->key});
    }
}

void account_add_events_token(Txn *txn, const Person *person, const char *token,
                              const char *maker_hash) {
    store_note_token_used(txn->store, maker_hash); /* a spare would end without it */
    if (store_trim_events_tokens(txn->store, person->key, MAX_EVENTS_TOKENS - 1))
        txn_stage_player(txn, person, PLAYER_TOKENS_ENDED);
    TokenOrigin origin = *maker_hash ? ORIGIN_TOKEN : ORIGIN_PASSWORD;
    add_token(txn, (TokenRecord){.player = person->key, .events_only = true, .origin = origin},
              token, maker_hash);
}

void account_end_token(Txn *txn, const Person *person, const char *token_hash) {
    remove_token(txn, person, token_hash);
    features_tell(txn, (Event){EVENT_TOKEN_ENDED, person->key, .signed_out = token_hash});
}

void account_end_other_tokens(Txn *txn, const Person *person, const char *kept_hash) {
    store_remove_other_tokens(txn->store, person->key, kept_hash);
    txn_stage_player(txn, person, PLAYER_TOKENS_ENDED);
    features_tell(txn, (Event){EVENT_TOKEN_ENDED, person->key, .ends_all_others = true});
}

static bool save_change(Txn *txn, PlayerRecord *player, const AccountChange *change) {
    Person *person = &player->person;
    unsigned changes = 0;
    Likenesses likenesses;
    if (change->name) {
        name_likenesses(change->name, &likenesses);
        if (!is_not_held(txn->store, change->name, &likenesses, person, txn->problem) ||
            !is_not_retired(txn->store, &likenesses, change->is_imposed ? person->key : 0,
                            txn->problem))
            return false;
        Person before = *person;
        snprintf(person->name, sizeof person->name, "%s", change->name);
        if (change->is_imposed)
            retired_names_add(txn->store, before.name, person);
        changes |= PLAYER_RENAMED;
    }
    if (change->password_hash) {
        snprintf(player->password_hash, sizeof player->password_hash, "%s", change->password_hash);
        player->ever_had_password = player->ever_had_password || *change->password_hash;
        player->password_changed_at = MAX(txn->now_at, player->password_changed_at + 1);
        store_remove_tokens(txn->store, person->key,
                            change->kept_token_hash ? change->kept_token_hash : "");
        /* The token that is kept may be a slip's, and whoever printed that has seen its code. */
        if (change->kept_token_hash)
            store_remove_code(txn->store, change->kept_token_hash);
        changes |= PLAYER_TOKENS_ENDED;
    }
    if (change->name)
        look_alikes_save_named(txn->store, player, &likenesses);
    else
        look_alikes_save(txn->store, player);
    txn_stage_player(txn, person, changes);
    return true;
}

bool account_change(Txn *txn, PlayerRecord *player, const AccountChange *change) {
    Person before = player->person;
    if (!save_change(txn, player, change))
        return false;
    PlayerKey key = player->person.key;
    if (change->name)
        features_tell(txn, (Event){EVENT_PLAYER_RENAMED, key, .former_name = before.name});
    if (change->password_hash)
        features_tell(
            txn,
            (Event){*change->password_hash ? EVENT_PASSWORD_CHANGED : EVENT_PLAYER_RECOVERED, key});
    return true;
}

void account_recover(Txn *txn, PlayerRecord *player, const TokenRecord *token) {
    account_change(txn, player, &(AccountChange){.password_hash = ""});
    store_add_token(txn->store, token, "", txn->now_at);
}

void account_remove(Txn *txn, PlayerRecord *player) {
    char name[RECORD_NAME_SIZE];
    snprintf(name, sizeof name, "deleted-%" PRId64, player->person.key);
    Person before = player->person;
    player->deleted = true;
    player->moderator = false;
    save_change(txn, player, &(AccountChange){.name = name, .password_hash = ""});
    features_tell(txn, (Event){EVENT_PLAYER_REMOVED, before.key, .former_name = before.name});
}

bool account_removal_is_under_way(Store *store, PlayerKey player) {
    EACH_FEATURE_WITH (is_removing, feature)
        if (feature->is_removing(store, player))
            return true;
    return false;
}

bool account_renaming_is_under_way(Store *store, PlayerKey player) {
    EACH_FEATURE_WITH (is_renaming, feature)
        if (feature->is_renaming(store, player))
            return true;
    return false;
}

/* As when tokens end, since an open stream must then ask again what its token may see. */
void account_save_rights(Txn *txn, const PlayerRecord *player) {
    look_alikes_save(txn->store, player);
    txn_stage_player(txn, &player->person, PLAYER_TOKENS_ENDED);
}

void account_set_suspended(Txn *txn, PlayerRecord *player, bool suspended) {
    player->suspended = suspended;
    account_save_rights(txn, player);
    features_tell(txn, (Event){EVENT_PLAYER_SUSPENDED, player->person.key});
}
