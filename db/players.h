/* Players and their tokens. Each `load` or `find` is false if there is no such row. */
#ifndef MORPION_DB_PLAYERS_H
#define MORPION_DB_PLAYERS_H

#include "db/records.h"
#include "db/store.h"
#include "db/table.h"

extern const Column PLAYER_COLUMNS[];
extern const Table PLAYERS;

bool store_load_player(Store *store, PlayerKey key, PlayerRecord *player);
bool store_find_player(Store *store, const char *folded_name, PlayerRecord *player);
bool store_find_player_by_id(Store *store, const char *id, PlayerRecord *player);
/* In the order of plain names, of those who have not left: the one after `after`, or if that is 0
 * the first whose name is not before `from`. */
bool store_load_next_by_name(Store *store, const char *from, PlayerKey after, bool only_bots,
                             PlayerRecord *player);

/* What only moderators may ask about. */
typedef enum { MARK_MODERATOR, MARK_SUSPENDED, MARK_MAY_ENROL, MARK_COUNT } PlayerMark;

/* In the order of keys, of those who have it. */
bool store_load_next_marked(Store *store, PlayerMark mark, PlayerKey after, PlayerRecord *player);
/* Whether a roster of theirs has made an account. */
bool store_has_enrolled(Store *store, PlayerKey organiser);

void store_save_plain_name(Store *store, PlayerKey player, const char *plain_name);
PlayerKey store_next_player_key(Store *store);
/* Adds the player, or replaces the one with the same key. */
void store_save_player(Store *store, const PlayerRecord *player, const char *folded_name);
void store_add_player(Store *store, const PlayerRecord *player, const char *folded_name,
                      const char *plain_name);
/* A number that rises whenever a name changes, for whatever keeps text with names in it. */
int64_t store_count_renames(Store *store);
void store_note_rename(Store *store);

bool store_find_token(Store *store, const char *hash, TokenRecord *token);
/* Gives the hash of the token that a slip's code belongs to. */
bool store_find_code(Store *store, const char *code_hash, char token_hash[RECORD_DIGEST_SIZE]);
/* The token itself stays. */
void store_remove_code(Store *store, const char *token_hash);
/* It ends with the token of `maker_hash`, unless that is "". */
void store_add_token(Store *store, const TokenRecord *token, const char *maker_hash,
                     int64_t now_at);
void store_remove_token(Store *store, PlayerKey player, const char *hash);
/* All of the player's but `kept_hash`, which may be "". */
void store_remove_tokens(Store *store, PlayerKey player, const char *kept_hash);
/* It is then no longer a spare. */
void store_note_token_used(Store *store, const char *hash);
/* Among the player's newest `looked_at` tokens of scope `full`, keeps the newest `kept` spares. */
void store_trim_spare_tokens(Store *store, PlayerKey player, int kept, int looked_at);
/* If the player has more than `limit` of scope `full`: the oldest but for their first, and for
 * `kept_hash`. */
bool store_find_surplus_token(Store *store, PlayerKey player, int limit, const char *kept_hash,
                              char hash[RECORD_DIGEST_SIZE]);
/* Keeps the player's newest `kept` events tokens, and says whether there were more. */
bool store_trim_events_tokens(Store *store, PlayerKey player, int kept);

#endif
