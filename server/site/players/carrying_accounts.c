#include "server/site/players/carrying_accounts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/list.h"
#include "db/players.h"
#include "db/recovery_codes.h"
#include "db/tokens.h"
#include "server/site/players/accounts.h"
#include "server/site/players/invitations.h"
#include "server/site/players/retired_names.h"

/* `player` is always the restored database's record, and `later` the replaced one's. */

static void remove_again(Carrying *carrying, PlayerRecord *player) {
    account_remove(carrying->txn, player);
    carrying_count(carrying, "players removed", NULL);
}

static void carry_suspension(Carrying *carrying, PlayerRecord *player, const PlayerRecord *later) {
    if (player->suspended == later->suspended || (player->suspended && carrying->descent.is_behind))
        return;
    account_set_suspended(carrying->txn, player, later->suspended);
    carrying_count(carrying, later->suspended ? "players suspended" : "suspensions lifted",
                   player->person.name);
}

/* None is given: the restore may be meant to undo the work of somebody who had the admin token. */
static void carry_rights(Carrying *carrying, PlayerRecord *player, const PlayerRecord *later) {
    bool loses_moderating = player->moderator && !later->moderator;
    bool loses_enrolling = player->may_enrol && !later->may_enrol;
    if (loses_moderating)
        carrying_count(carrying, "players who are no longer moderators", player->person.name);
    if (loses_enrolling)
        carrying_count(carrying, "players who may no longer enrol", player->person.name);
    if ((later->moderator && !player->moderator) || (later->may_enrol && !player->may_enrol))
        carrying_count(carrying, "players who must be given their new rights again",
                       player->person.name);
    if (!loses_moderating && !loses_enrolling)
        return;
    player->moderator &= later->moderator;
    player->may_enrol &= later->may_enrol;
    look_alikes_save(carrying->txn->store, player);
}

static void carry_invitations(Carrying *carrying, PlayerRecord *player, const PlayerRecord *later) {
    if (player->invitations_from == later->invitations_from ||
        (carrying->descent.is_behind && player->invitations_from != INVITATIONS_FROM_ANYBODY))
        return;
    invitations_choose(carrying->txn, player, later->invitations_from);
    carrying_count(carrying, "choices of who may invite", NULL);
}

static const HeldToken *find_token(const HeldTokens *tokens, const char *hash) {
    for (size_t i = 0; i < tokens->count; i++)
        if (!strcmp(tokens->items[i].hash, hash))
            return &tokens->items[i];
    return NULL;
}

/* Returns whether it was another, which ends the tokens too. `tokens` are the later ones. */
static bool carry_password(Carrying *carrying, PlayerRecord *player, const PlayerRecord *later,
                           const HeldTokens *tokens) {
    Store *store = carrying->txn->store;
    /* A release from before these dates leaves both at 0. */
    bool is_later =
        later->password_changed_at > player->password_changed_at ||
        (later->password_changed_at == player->password_changed_at && !carrying->descent.is_behind);
    if (!is_later || !strcmp(player->password_hash, later->password_hash))
        return false;
    /* The token with which it was changed keeps its webhooks and push messages. */
    AccountChange change = {.password_hash = later->password_hash};
    for (size_t i = 0; i < tokens->count && !change.kept_token_hash; i++)
        if (store_find_token(store, tokens->items[i].hash, &(TokenRecord){0}))
            change.kept_token_hash = tokens->items[i].hash;
    account_change(carrying->txn, player, &change);
    player->password_changed_at = later->password_changed_at;
    look_alikes_save(store, player);
    carrying_count(carrying, "passwords changed or cleared", NULL);
    return true;
}

/* Of a token or a code that `from` has. If that is behind, the backup may know it to have ended. */
static bool still_works(const Carrying *carrying, int64_t created_at) {
    return !carrying->descent.is_behind ||
           (carrying->backup.at && created_at > carrying->backup.at);
}

/* A token that still worked when the site was stopped may be its player's only way in. These come
 * before the others end, or the features would take the player for one who has signed out. */
static void add_later_tokens(Carrying *carrying, const HeldTokens *tokens, bool has_new_password) {
    Store *store = carrying->txn->store;
    for (const HeldToken *token = tokens->items; token < tokens->items + tokens->count; token++) {
        bool is_sure = has_new_password || still_works(carrying, token->created_at);
        if (!is_sure || store_find_token(store, token->hash, &(TokenRecord){0}))
            continue;
        store_copy_token(carrying->from, store, token->hash);
        if (carrying_was_read(carrying, "tokens made since the backup", NULL))
            carrying_count(carrying, "tokens made since the backup that still work", NULL);
    }
}

static void end_tokens(Carrying *carrying, const Person *person, const HeldTokens *tokens,
                       const HeldTokens *later) {
    for (const HeldToken *token = tokens->items; token < tokens->items + tokens->count; token++) {
        const HeldToken *kept = find_token(later, token->hash);
        if (!kept && carrying_knew(carrying, token->created_at)) {
            account_end_token(carrying->txn, person, token->hash);
            carrying_count(carrying, "tokens ended", NULL);
        } else if (kept && *token->code_hash && !*kept->code_hash) {
            store_remove_code(carrying->txn->store, token->hash);
            carrying_count(carrying, "codes of slips ended", NULL);
        }
    }
}

static void carry_recovery_code(Carrying *carrying, const Person *person) {
    Store *store = carrying->txn->store;
    RecoveryCode code = {0}, later = {0};
    bool has_one = store_load_recovery_code(store, person->key, &code);
    bool has_later = store_load_recovery_code(carrying->from, person->key, &later);
    if (!carrying_was_read(carrying, "the recovery codes of players", person->name) ||
        !strcmp(code.hash, later.hash))
        return;
    if (has_later && still_works(carrying, later.created_at)) {
        store_save_recovery_code(store, &later);
        carrying_count(carrying, "recovery codes made since the backup that still work", NULL);
    } else if (has_one && carrying_knew(carrying, code.created_at)) {
        store_remove_recovery_code(store, person->key);
        carrying_count(carrying, "recovery codes ended", NULL);
    }
}

static void carry_ways_in(Carrying *carrying, PlayerRecord *player, const PlayerRecord *later) {
    const Person *person = &player->person;
    HeldTokens tokens = store_load_held_tokens(carrying->txn->store, person->key);
    HeldTokens later_tokens = store_load_held_tokens(carrying->from, person->key);
    bool is_read = carrying_was_read(carrying, "the tokens of players", person->name);
    /* A pupil who has had a password is out of their teacher's hands, even if it is gone again. */
    if (later->ever_had_password && !player->ever_had_password) {
        player->ever_had_password = true;
        look_alikes_save(carrying->txn->store, player);
    }
    bool has_new_password = carry_password(carrying, player, later, &later_tokens);
    /* Whoever has a later password than `from` knows has ended all tokens that it may have. */
    if (player->password_changed_at <= later->password_changed_at) {
        add_later_tokens(carrying, &later_tokens, has_new_password);
        carry_recovery_code(carrying, person);
    }
    if (is_read)
        end_tokens(carrying, person, &tokens, &later_tokens);
    free(tokens.items);
    free(later_tokens.items);
}

/* False if `from` has nothing to say of the player, or cannot be read. */
static bool load_both(Carrying *carrying, PlayerKey key, PlayerRecord *player,
                      PlayerRecord *later) {
    if (!store_load_player(carrying->txn->store, key, player) || player->deleted ||
        player->person.computer_level)
        return false;
    bool is_found = carrying_decides(carrying, "players", key, player->person.id) &&
                    store_load_player(carrying->from, key, later);
    return carrying_was_read(carrying, "the accounts of players", player->person.name) && is_found;
}

typedef struct {
    Person *items; /* with their later names */
    size_t count;
} Renames;

/* Two players may have swapped names. So whoever finds theirs taken first steps aside, under a
 * guest's name, which nobody else can have. */
static void carry_names(Carrying *carrying, const Renames *renames) {
    Txn *txn = carrying->txn;
    for (int round = 0; round < 2; round++) {
        for (const Person *later = renames->items; later < renames->items + renames->count;
             later++) {
            PlayerRecord player;
            char spare[RECORD_NAME_SIZE];
            snprintf(spare, sizeof spare, "guest-%" PRId64, later->key);
            if (!store_load_player(txn->store, later->key, &player) ||
                !strcmp(player.person.name, later->name))
                continue;
            if (account_change(txn, &player, &(AccountChange){later->name}))
                carrying_count(carrying, "players renamed", NULL);
            else if (round == 0)
                account_change(txn, &player, &(AccountChange){spare});
            else
                carrying_count(carrying, "players whose later name is taken, and who are now",
                               spare);
        }
    }
}

/* A name must be retired from somebody. If its player is gone, the computer stands in, since no
 * moderator can give the computer a name. */
static void carry_retired_names(Carrying *carrying) {
    Txn *txn = carrying->txn;
    bool is_trusted = !carrying->newer_count && !carrying->descent.is_behind;
    for (RetiredName name = {0}; is_trusted && retired_names_load_next(txn->store, &name);) {
        bool stays = retired_names_has(carrying->from, &name);
        if (carrying_was_read(carrying, "retired names", NULL) && !stays)
            retired_names_set(txn->store, &name, false);
    }
    PlayerRecord computer = {0};
    account_find_computer(txn, 1, &computer);
    for (RetiredName name = {0}; retired_names_load_next(carrying->from, &name);) {
        if (!carrying_has_player(carrying, name.player))
            name.player = computer.person.key;
        retired_names_set(txn->store, &name, true);
    }
    carrying_was_read(carrying, "retired names", NULL);
}

static bool takes_later_name(Carrying *carrying, const Person *person, const Person *later) {
    if (!strcmp(person->name, later->name))
        return false;
    Likenesses likenesses;
    name_likenesses(person->name, &likenesses);
    return !carrying->descent.is_behind ||
           retired_names_include(carrying->txn->store, &likenesses, 0);
}

static void carry_account(Carrying *carrying, PlayerRecord *player, const PlayerRecord *later) {
    carry_rights(carrying, player, later);
    carry_suspension(carrying, player, later);
    carry_ways_in(carrying, player, later);
    carry_invitations(carrying, player, later);
    EACH_FEATURE_WITH (carry_over_player, feature)
        feature->carry_over_player(carrying, player);
}

/* Notes the removed and suspended players of `from` whom the backup does not have. */
static void leave_behind(Carrying *carrying) {
    Store *store = carrying->txn->store;
    PlayerKey end = store_next_player_key(carrying->from);
    carrying_was_read(carrying, "the list of players", NULL);
    for (PlayerKey key = 1; key < end && !store_failed(store); key++) {
        PlayerRecord later, player;
        bool is_found = store_load_player(carrying->from, key, &later);
        if (store_failed(carrying->from) && store_load_player(store, key, &player)) {
            carrying_forget_failure(carrying->from); /* it has been counted already */
            continue;
        }
        if (!carrying_was_read(carrying, "accounts made since the backup", NULL) || !is_found ||
            store_find_player_by_id(store, later.person.id, &player) ||
            !carrying_decides(carrying, "players", key, later.person.id))
            continue;
        if (!later.deleted && !carrying->newer_count)
            carrying_count(carrying, "players made since the backup, who are gone", NULL);
        LeftBehind left = {.is_removed = later.deleted};
        memcpy(left.id, later.person.id, sizeof left.id);
        if (later.deleted || later.suspended)
            store_add_left_behind(store, &left);
    }
}

/* Those whom an earlier restore has left behind may be in this backup. */
static void carry_left_behind(Carrying *carrying) {
    Txn *txn = carrying->txn;
    for (LeftBehind left = {0}; store_load_next_left_behind(carrying->from, &left);) {
        PlayerRecord player;
        if (!store_find_player_by_id(txn->store, left.id, &player))
            store_add_left_behind(txn->store, &left);
        else if (left.is_removed && !player.deleted)
            remove_again(carrying, &player);
        else if (!player.deleted && !player.suspended && !carrying->newer_count)
            carry_suspension(carrying, &player, &(PlayerRecord){.suspended = true});
    }
    carrying_was_read(carrying, "the list of players whom earlier restores left behind", NULL);
}

void carrying_accounts(Carrying *carrying) {
    Store *store = carrying->txn->store;
    Renames renames = {0};
    carry_retired_names(carrying);
    PlayerKey end = store_next_player_key(store);
    for (PlayerKey key = 1; key < end && !store_failed(store); key++) {
        PlayerRecord player, later;
        if (!load_both(carrying, key, &player, &later))
            continue;
        if (later.deleted) {
            remove_again(carrying, &player);
            continue;
        }
        carry_account(carrying, &player, &later);
        if (takes_later_name(carrying, &player.person, &later.person))
            *LIST_ADD(&renames) = later.person;
    }
    carry_left_behind(carrying);
    carry_names(carrying, &renames);
    free(renames.items);
    leave_behind(carrying);
}

void carrying_count_unknown_players(Carrying *carrying) {
    Store *store = carrying->txn->store;
    PlayerKey end = store_next_player_key(store);
    for (PlayerKey key = 1; key < end; key++) {
        PlayerRecord player;
        if (store_load_player(store, key, &player) && !player.deleted &&
            !player.person.computer_level &&
            !carrying_is_decided(carrying, "players", key, player.person.id))
            carrying_count(carrying,
                           "players not found in what was replaced, whose passwords and tokens are "
                           "the backup's",
                           player.person.name);
    }
}
