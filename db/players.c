#include "db/players.h"

#include <stdio.h>

#include "db/columns.h"

#define SELECT_PLAYER                                                                              \
    "SELECT " PERSON_COLUMNS ", bot, deleted, created_at, password_hash FROM players p "

static bool read_player(SqlRows rows, PlayerRecord *player) {
    if (!sql_next(&rows))
        return false;
    *player = (PlayerRecord){columns_person(&rows)};
    player->bot = sql_integer(&rows);
    player->deleted = sql_integer(&rows);
    player->created_at = sql_integer(&rows);
    sql_copy_text(&rows, player->password_hash, sizeof player->password_hash);
    sql_finish(&rows);
    return true;
}

bool store_load_player(Store *store, PlayerKey key, PlayerRecord *player) {
    return read_player(sql_query(store, SELECT_PLAYER "WHERE pk = $1", ARGS(INT(key))), player);
}

bool store_find_player(Store *store, const char *folded_name, PlayerRecord *player) {
    return read_player(
        sql_query(store, SELECT_PLAYER "WHERE folded_name = $1", ARGS(TEXT(folded_name))), player);
}

PlayerKey store_next_player_key(Store *store) {
    return sql_scalar(store, "SELECT max(pk) FROM players", NO_ARGS, 0) + 1;
}

void store_save_player(Store *store, const PlayerRecord *player, const char *folded_name) {
    const Person *person = &player->person;
    sql_write_one(store,
                  "INSERT INTO players (pk, id, name, folded_name, password_hash, bot,"
                  " computer_level, deleted, created_at)"
                  " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (pk) DO UPDATE"
                  " SET name = $3, folded_name = $4, password_hash = $5, bot = $6, deleted = $8",
                  ARGS(INT(person->key), TEXT(person->id), TEXT(person->name), TEXT(folded_name),
                       TEXT(player->password_hash), INT(player->bot), INT(person->computer_level),
                       INT(player->deleted), INT(player->created_at)));
}

int64_t store_count_renames(Store *store) {
    return sql_scalar(store, "SELECT renames FROM site WHERE pk = 1", NO_ARGS, 0);
}

void store_note_rename(Store *store) {
    sql_write(store, "UPDATE site SET renames = renames + 1 WHERE pk = 1", NO_ARGS);
}

bool store_find_token(Store *store, const char *hash, TokenRecord *token) {
    SqlRows rows = sql_query(store, "SELECT player, events_only FROM tokens WHERE hash = $1",
                             ARGS(TEXT(hash)));
    if (!sql_next(&rows))
        return false;
    snprintf(token->hash, sizeof token->hash, "%s", hash);
    token->player = sql_integer(&rows);
    token->events_only = sql_integer(&rows);
    sql_finish(&rows);
    return true;
}

void store_add_token(Store *store, const TokenRecord *token, const char *maker_hash,
                     int64_t now_at) {
    sql_write_one(store,
                  "INSERT INTO tokens (hash, player, events_only, maker, created_at)"
                  " VALUES ($1, $2, $3, $4, $5)",
                  ARGS(TEXT(token->hash), INT(token->player), INT(token->events_only),
                       TEXT(maker_hash), INT(now_at)));
}

/* One whose maker is not known ends with the last token that is old enough to have made it. */
void store_remove_token(Store *store, PlayerKey player, const char *hash) {
    sql_write(store,
              "DELETE FROM tokens WHERE player = $1 AND events_only = 1 AND (maker = $2 OR"
              " maker = '?' AND created_at >="
              " (SELECT created_at FROM tokens WHERE hash = $2 AND events_only = 0)"
              " AND NOT EXISTS (SELECT 1 FROM tokens other WHERE player = $1 AND events_only = 0"
              " AND created_at <= tokens.created_at AND hash <> $2 LIMIT 1 OFFSET 0))",
              ARGS(INT(player), TEXT(hash)));
    sql_write(store, "DELETE FROM tokens WHERE hash = $1", ARGS(TEXT(hash)));
}

void store_remove_tokens(Store *store, PlayerKey player, const char *kept_hash) {
    sql_write(store, "DELETE FROM tokens WHERE player = $1 AND hash <> $2",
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
