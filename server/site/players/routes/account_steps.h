/* What the routes of players and of tokens share. */
#ifndef MORPION_SERVER_SITE_PLAYERS_ROUTES_ACCOUNT_STEPS_H
#define MORPION_SERVER_SITE_PLAYERS_ROUTES_ACCOUNT_STEPS_H

#include "server/base/secrets.h"
#include "server/site/calls/call.h"
#include "server/site/players/codes.h"

/* The state of these routes. */
typedef struct {
    PlayerRecord player;
    char name[RECORD_NAME_SIZE];                   /* a new one, or "" */
    char password_hash[RECORD_PASSWORD_HASH_SIZE]; /* likewise */
    char token[TOKEN_SIZE];
    Code code; /* a slip's or for recovery, if the caller signs in with one */
} Account;

/* Counts the request, and any password in it as a guess at `name`'s. False sets the problem. */
bool account_is_within_limits(Call *call, const char *name);
/* Only the second, for a request that has a `password` or a `current_password`. */
bool account_count_guess(Call *call, const char *name);

/* Somebody who has not left. False sets the problem. */
bool account_find_present(Call *call, Store *store, const char *name, PlayerRecord *player);
/* The same for the path's player, who must be no computer. */
bool account_find_managed(Call *call, Store *store, PlayerRecord *player);

/* After a write that may have ended the player's offers or changed their name: answers once the
 * offers are gone, and sync and exports give the name. Neither can go wrong meanwhile, so after
 * some seconds it answers regardless. It replaces the call's state. */
void account_await_aftermath(Call *call, PlayerKey player, Step answer);

enum { ACCOUNT_ONLINE_GAP_MS = 10000 };

bool account_is_online(const Call *call, const PlayerRecord *player);
/* Only the player may know whether there is a password. `token`, unless NULL, is shown too. */
void account_emit(Call *call, Store *store, const PlayerRecord *player, bool is_own,
                  const char *token);
/* With the Account's new token. `tournament_id` is that of the slip which gave it, or "". */
void account_answer_token(Call *call, const char *tournament_id);

#endif
