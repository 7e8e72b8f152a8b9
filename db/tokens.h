/* Tokens, of which only the hashes are stored. Each `find` is false if there is no such row. */
#ifndef MORPION_DB_TOKENS_H
#define MORPION_DB_TOKENS_H

#include "db/records.h"
#include "db/store.h"

extern const char *const TOKEN_ORIGIN_NAMES[ORIGIN_COUNT + 1]; /* then NULL */

/* A token's id is the beginning of its hash. So every token has one, and it tells nothing of the
 * token, whose 256 random bits cannot be searched. */
enum { TOKEN_ID_LENGTH = 12 };

typedef struct {
    char text[TOKEN_ID_LENGTH + 1];
} TokenId;

TokenId token_id(const TokenRecord *token);
bool token_id_is_well_formed(const char *id);
bool store_find_token_by_id(Store *store, PlayerKey player, const char *id, TokenRecord *token);

typedef struct {
    TokenRecord *items; /* the caller frees it */
    size_t count;
} TokenList;

/* Adds those with the player and the scope of `after` that follow it, the newest first. Of its
 * hash, the id is enough. */
void store_list_tokens(Store *store, const TokenRecord *after, size_t limit, TokenList *list);
/* It never moves the time back. */
void store_set_token_last_used(Store *store, const char *hash, int64_t used_at);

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
/* The same, but the events tokens that it made stay too. */
void store_remove_other_tokens(Store *store, PlayerKey player, const char *kept_hash);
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
