/* Players coming, changing and going. Each function that returns false has set the problem. */
#ifndef MORPION_SERVER_SITE_PLAYERS_ACCOUNTS_H
#define MORPION_SERVER_SITE_PLAYERS_ACCOUNTS_H

#include "api/names.h"
#include "db/gate.h"
#include "server/site/commit/txn.h"
#include "server/site/players/look_alikes.h"

/* By any spelling of the name. Players who have left are found too, by their `deleted-` name. */
bool account_find(Store *store, const char *name, PlayerRecord *player, Problem *problem);
/* Somebody who has not left, as named in a field. */
bool account_find_named(Store *store, const char *name, const char *field, PlayerRecord *player,
                        Problem *problem);
/* The same, who can also accept an invitation. */
bool account_find_invitee(Store *store, const char *name, const char *field, PlayerRecord *player,
                          Problem *problem);
/* Whether the gate (db/gate.h) lets one player invite or join the other. */
bool account_may_reach(Store *store, PlayerKey from, const Person *to, Problem *problem);
/* The same, when the gate has been asked already. */
bool account_passes(Barrier barrier, const Person *to, Problem *problem);
bool account_find_computer(Txn *txn, int level, PlayerRecord *player);
/* The caller's token was checked before the request was queued, and they may have left since. */
bool account_load_caller(Store *store, PlayerKey key, PlayerRecord *player, Problem *problem);

/* Adds a player's name and id to an object, under these two names. Both are null for the key 0. */
void account_emit_person(Buffer *out, Store *store, const char *field, const char *id_field,
                         PlayerKey key);

/* Completes a player that has only its name ("" for a guest), password hash and `bot`. */
bool account_register(Txn *txn, PlayerRecord *player);
/* The same, with the next key and a name that is known to be free. The name's forms are slow
 * to make, so the caller brings them; a guest needs none. */
void account_add(Txn *txn, PlayerRecord *player, const NameForms *forms, PlayerKey key);
/* For `owner`, who has no key and no name if they are new. */
bool account_name_is_free(Store *store, const char *name, const Likenesses *likenesses,
                          const Person *owner, Problem *problem);

void account_add_token(Txn *txn, const Person *person, const char *token, TokenOrigin origin);
/* For a player who has one more: if that is too many, the oldest ends. But never their first, which
 * may be a guest's only way in, nor `kept_hash`, which may be "". */
void account_limit_tokens(Txn *txn, const Person *person, const char *kept_hash);
/* It ends with the token that made it. `maker_hash` is "" if a password did. */
void account_add_events_token(Txn *txn, const Person *person, const char *token,
                              const char *maker_hash);
void account_end_token(Txn *txn, const Person *person, const char *token_hash);
/* All but that one, and the events tokens that it made. */
void account_end_other_tokens(Txn *txn, const Person *person, const char *kept_hash);

/* NULL leaves a value as it is. A new password, or "" for none, ends all tokens but the kept. */
typedef struct {
    const char *name;
    const char *password_hash;
    const char *kept_token_hash;
    bool is_imposed; /* the name is a moderator's choice: see retired_names.h */
} AccountChange;

bool account_change(Txn *txn, PlayerRecord *player, const AccountChange *change);
/* Their password and all their tokens end, and `token` is then their only way in. */
void account_recover(Txn *txn, PlayerRecord *player, const TokenRecord *token);
/* Their results stay, under a name that says nothing of them. The features do the rest. */
void account_remove(Txn *txn, PlayerRecord *player);
/* The account goes at once, but the features follow in slices. */
bool account_removal_is_under_way(Store *store, PlayerKey player);
/* Whether some who keep copies have yet to be told of a rename, or of a removal. */
bool account_renaming_is_under_way(Store *store, PlayerKey player);

/* The work that follows a removal, a suspension, a block or a last sign-out: see matches/offers.h.
 * Its number is here, since the routes of players wait for it. */
enum { WORK_LEAVING_MATCHES = 4 };

/* After a change of `moderator` or `may_enrol`. */
void account_save_rights(Txn *txn, const PlayerRecord *player);
/* Their tokens are refused, and they are off the leaderboards, until it is lifted. */
void account_set_suspended(Txn *txn, PlayerRecord *player, bool suspended);

#endif
