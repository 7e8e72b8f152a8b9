#include "db/players.h"

#include <stdio.h>
#include <string.h>

#include "db/columns.h"

#define SELECT_PLAYER                                                                              \
    "SELECT " PERSON_COLUMNS ", bot, deleted, may_enrol, suspended, enrolled_by, created_at,"      \
    " password_hash"                                                                               \
    " FROM players p "

/* What a spare token has as its `maker`. Any other of scope `full` has none. */
#define SPARE_MAKER "roster"

static void read_row(SqlRows *rows, PlayerRecord *player) {
    *player = (PlayerRecord){columns_person(rows)};
    player->bot = sql_integer(rows);
    player->deleted = sql_integer(rows);
    player->may_enrol = sql_integer(rows);
    player->suspended = sql_integer(rows);
    player->enrolled_by = sql_integer(rows);
    player->created_at = sql_integer(rows);
    sql_copy_text(rows, player->password_hash, sizeof player->password_hash);
}

static bool read_player(SqlRows rows, PlayerRecord *player) {
    if (!sql_next(&rows))
        return false;
    read_row(&rows, player);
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

Players store_load_roster_players(Store *store, int64_t tournament) {
    Players players = {0};
    SqlRows rows = sql_query(store,
                             SELECT_PLAYER "WHERE pk IN (SELECT player FROM rosters r"
                                           " WHERE tournament = $1) ORDER BY pk",
                             ARGS(INT(tournament)));
    while (sql_next(&rows)) {
        players.items = columns_grow(players.items, (size_t)players.count, sizeof(PlayerRecord));
        read_row(&rows, &players.items[players.count++]);
    }
    return players;
}

PlayerKey store_next_player_key(Store *store) {
    return sql_scalar(store, "SELECT max(pk) FROM players", NO_ARGS, 0) + 1;
}

void store_save_player(Store *store, const PlayerRecord *player, const char *folded_name) {
    const Person *person = &player->person;
    sql_write_one(
        store,
        "INSERT INTO players (pk, id, name, folded_name, password_hash, bot,"
        " computer_level, deleted, created_at, may_enrol, enrolled_by, suspended, plain_name)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $4)"
        " ON CONFLICT (pk) DO UPDATE"
        " SET name = $3, folded_name = $4, password_hash = $5, bot = $6, deleted = $8,"
        " may_enrol = $10, suspended = $12",
        ARGS(INT(person->key), TEXT(person->id), TEXT(person->name), TEXT(folded_name),
             TEXT(player->password_hash), INT(player->bot), INT(person->computer_level),
             INT(player->deleted), INT(player->created_at), INT(player->may_enrol),
             INT(player->enrolled_by), INT(player->suspended)));
}

int64_t store_count_renames(Store *store) {
    return sql_scalar(store, "SELECT renames FROM site WHERE pk = 1", NO_ARGS, 0);
}

void store_note_rename(Store *store) {
    sql_write(store, "UPDATE site SET renames = renames + 1 WHERE pk = 1", NO_ARGS);
}

bool store_find_token(Store *store, const char *hash, TokenRecord *token) {
    SqlRows rows = sql_query(store, "SELECT player, maker, events_only FROM tokens WHERE hash = $1",
                             ARGS(TEXT(hash)));
    if (!sql_next(&rows))
        return false;
    snprintf(token->hash, sizeof token->hash, "%s", hash);
    token->player = sql_integer(&rows);
    token->is_spare = !strcmp(sql_text(&rows), SPARE_MAKER);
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
                       TEXT(token->is_spare ? SPARE_MAKER : maker_hash), INT(now_at)));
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

void store_save_plain_name(Store *store, PlayerKey player, const char *plain_name) {
    sql_write(store, "UPDATE players SET plain_name = $2 WHERE pk = $1 AND plain_name <> $2",
              ARGS(INT(player), TEXT(plain_name)));
}

bool store_find_player_by_id(Store *store, const char *id, PlayerRecord *player) {
    return read_player(sql_query(store, SELECT_PLAYER "WHERE id = $1", ARGS(TEXT(id))), player);
}

bool store_load_next_by_name(Store *store, const char *from, PlayerKey after, bool only_bots,
                             PlayerRecord *player) {
    char name[4 * RECORD_NAME_SIZE];
    if (after && sql_scalar_text(store, "SELECT plain_name FROM players WHERE pk = $1",
                                 ARGS(INT(after)), name, sizeof name))
        from = name;
#define NEXT_BY_NAME " AND (plain_name, pk) > ($1, $2) ORDER BY plain_name, pk LIMIT 1"
    return read_player(sql_query(store,
                                 only_bots ? SELECT_PLAYER
                                     "WHERE deleted = 0 AND bot = 1" NEXT_BY_NAME
                                           : SELECT_PLAYER "WHERE deleted = 0" NEXT_BY_NAME,
                                 ARGS(TEXT(from), INT(after))),
                       player);
}
