#include "db/tokens.h"

#include "db/rows.h"

/* What a spare token has as its `maker`. Any other of scope `full` has none. */
#define SPARE_MAKER "roster"

const char *const TOKEN_ORIGIN_NAMES[ORIGIN_COUNT + 1] = {
    "unknown", "registration", "password",      "token",
    "slip",    "slip_sign_in", "recovery_code", "moderator"};

static const Column TOKEN_COLUMNS[] = {
    {"hash", MEMBER(TokenRecord, hash), KEY},
    {"player", MEMBER(TokenRecord, player)},
    {"events_only", MEMBER(TokenRecord, events_only)},
    {"code_hash", MEMBER(TokenRecord, code_hash)},
    {"slip_of", MEMBER(TokenRecord, slip_of)},
    {"maker", COLUMN_TEXT, .value = "$1"},
    {"CASE maker WHEN '" SPARE_MAKER "' THEN 1 ELSE 0 END", MEMBER(TokenRecord, is_spare),
     COMPUTED},
    {"origin", MEMBER(TokenRecord, origin), TERM("origins of tokens", 0, ORIGIN_COUNT - 1)},
    {"created_at", MEMBER(TokenRecord, created_at)},
    {"last_used_at", MEMBER(TokenRecord, last_used_at)},
    {0},
};
const Table TOKENS = {"tokens", TOKEN_COLUMNS};

TokenId token_id(const TokenRecord *token) {
    TokenId id = {0};
    memcpy(id.text, token->hash, TOKEN_ID_LENGTH);
    return id;
}

bool token_id_is_well_formed(const char *id) {
    return strlen(id) == TOKEN_ID_LENGTH &&
           !id[strspn(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_")];
}

/* A tilde comes after every character of a hash. */
bool store_find_token_by_id(Store *store, PlayerKey player, const char *id, TokenRecord *token) {
    return token_id_is_well_formed(id) &&
           rows_first(rows_query(store, &TOKENS,
                                 "SELECT {columns} FROM tokens WHERE hash > $2 AND hash < $2 || '~'"
                                 " AND " UNINDEXED("player") " = $1",
                                 ARGS(INT(player), TEXT(id))),
                      token);
}

void store_list_tokens(Store *store, const TokenRecord *after, size_t limit, TokenList *list) {
    ROWS_COLLECT(rows_query(store, &TOKENS,
                            "SELECT {columns} FROM tokens WHERE player = $1 AND events_only = $2"
                            " AND created_at <= $3 AND (created_at < $3 OR hash < $4)"
                            " ORDER BY created_at DESC, hash DESC LIMIT $5",
                            ARGS(INT(after->player), INT(after->events_only),
                                 INT(after->created_at), TEXT(after->hash), INT((int64_t)limit))),
                 list);
}

void store_set_token_last_used(Store *store, const char *hash, int64_t used_at) {
    sql_write(store, "UPDATE tokens SET last_used_at = $2 WHERE hash = $1 AND last_used_at < $2",
              ARGS(TEXT(hash), INT(used_at)));
}

bool store_find_token(Store *store, const char *hash, TokenRecord *token) {
    return rows_first(rows_query(store, &TOKENS, "SELECT {columns} FROM tokens WHERE hash = $1",
                                 ARGS(TEXT(hash))),
                      token);
}

/* The second condition lets it use the index, which has only the tokens with a code. */
bool store_find_code(Store *store, const char *code_hash, char token_hash[RECORD_DIGEST_SIZE]) {
    return sql_scalar_text(store,
                           "SELECT hash FROM tokens WHERE code_hash = $1 AND code_hash <> ''",
                           ARGS(TEXT(code_hash)), token_hash, RECORD_DIGEST_SIZE);
}

void store_remove_code(Store *store, const char *token_hash) {
    sql_write(store, "UPDATE tokens SET code_hash = '' WHERE hash = $1", ARGS(TEXT(token_hash)));
}

void store_add_token(Store *store, const TokenRecord *token, const char *maker_hash,
                     int64_t now_at) {
    TokenRecord dated = *token;
    dated.created_at = now_at;
    rows_write(store, &TOKENS, "{insert}", &dated,
               ARGS(TEXT(token->is_spare ? SPARE_MAKER : maker_hash)));
}

void store_note_token_used(Store *store, const char *hash) {
    sql_write(store, "UPDATE tokens SET maker = '' WHERE hash = $1 AND maker = '" SPARE_MAKER "'",
              ARGS(TEXT(hash)));
}

void store_trim_spare_tokens(Store *store, PlayerKey player, int kept, int looked_at) {
    sql_write(store,
              "DELETE FROM tokens WHERE hash IN (SELECT hash FROM"
              " (SELECT hash, maker, created_at FROM tokens WHERE player = $1 AND events_only = 0"
              " ORDER BY created_at DESC LIMIT $3) AS newest"
              " WHERE maker = '" SPARE_MAKER "' ORDER BY created_at DESC LIMIT $3 OFFSET $2)",
              ARGS(INT(player), INT(kept), INT(looked_at)));
}

bool store_find_surplus_token(Store *store, PlayerKey player, int limit, const char *kept_hash,
                              char hash[RECORD_DIGEST_SIZE]) {
    return sql_scalar(store,
                      "SELECT 1 FROM tokens WHERE player = $1 AND events_only = 0"
                      " LIMIT 1 OFFSET $2",
                      ARGS(INT(player), INT(limit)), 0) &&
           sql_scalar_text(store,
                           "SELECT hash FROM (SELECT hash, created_at FROM tokens WHERE player = $1"
                           " AND events_only = 0 ORDER BY created_at LIMIT 2 OFFSET 1) AS oldest"
                           " WHERE hash <> $2 ORDER BY created_at LIMIT 1",
                           ARGS(INT(player), TEXT(kept_hash)), hash, RECORD_DIGEST_SIZE);
}

/* One whose maker is not known ends with the last token that is old enough to have made it. */
void store_remove_token(Store *store, PlayerKey player, const char *hash) {
    sql_write(store,
              "DELETE FROM tokens WHERE player = $1 AND events_only = 1 AND (maker = $2 OR"
              " maker = '?' AND created_at >="
              " (SELECT created_at FROM tokens WHERE hash = $2 AND events_only = 0)"
              " AND NOT EXISTS (SELECT 1 FROM tokens other WHERE player = $1 AND events_only = 0"
              " AND created_at <= tokens.created_at AND hash <> $2 LIMIT 1" FENCE "))",
              ARGS(INT(player), TEXT(hash)));
    sql_write(store, "DELETE FROM tokens WHERE hash = $1", ARGS(TEXT(hash)));
}

void store_remove_tokens(Store *store, PlayerKey player, const char *kept_hash) {
    sql_write(store, "DELETE FROM tokens WHERE player = $1 AND hash <> $2",
              ARGS(INT(player), TEXT(kept_hash)));
}

void store_remove_other_tokens(Store *store, PlayerKey player, const char *kept_hash) {
    sql_write(store, "DELETE FROM tokens WHERE player = $1 AND hash <> $2 AND maker <> $2",
              ARGS(INT(player), TEXT(kept_hash)));
}

bool store_trim_events_tokens(Store *store, PlayerKey player, int kept) {
    int64_t oldest_at =
        sql_scalar(store,
                   "SELECT created_at FROM tokens WHERE player = $1"
                   " AND events_only = 1 ORDER BY created_at DESC LIMIT 1 OFFSET $2",
                   ARGS(INT(player), INT(kept)), 0);
    if (oldest_at)
        sql_write(store,
                  "DELETE FROM tokens WHERE player = $1 AND events_only = 1 AND created_at <= $2",
                  ARGS(INT(player), INT(oldest_at)));
    return oldest_at != 0;
}
