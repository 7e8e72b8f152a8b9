#include "server/features/tournaments/store/named_players.h"

#include <stdlib.h>

#include "db/columns.h"

static const Column NAMED_PLAYER_COLUMNS[] = {
    {"tournament", .use = KEY},
    {"list", MEMBER(NamedPlayer, list), KEY, TERM("lists of names", 0, NAME_LIST_COUNT - 1)},
    {"source_place", MEMBER(NamedPlayer, source_place), KEY},
    {"player", .use = KEY},
    {"place"},
    JOINED("p", NamedPlayer, person, PERSON_GROUP),
    {"deleted", MEMBER(NamedPlayer, is_removed), COMPUTED},
    {0},
};
const Table NAMED_PLAYERS = {"named_players", NAMED_PLAYER_COLUMNS};

NamedPlayers store_load_named_players(Store *store, int64_t tournament) {
    NamedPlayers named = {0};
    ROWS_COLLECT(rows_query(store, &NAMED_PLAYERS,
                            "SELECT {columns} FROM named_players" THEN_JOIN
                            "players p WHERE p.pk = player AND tournament = $1 ORDER BY place",
                            ARGS(INT(tournament))),
                 &named);
    return named;
}

void store_add_named_players(Store *store, int64_t tournament, NameList list, int source_place,
                             const PlayerKeys *players) {
    if (!players->count)
        return;
    char *json = player_keys_json(players);
    sql_write(store,
              "INSERT INTO named_players SELECT $1, $2, $3, player, place FROM " SQL_LISTED("$4"),
              ARGS(INT(tournament), INT(list), INT(source_place), TEXT(json)));
    free(json);
}

void store_clear_seeds(Store *store, int64_t tournament) {
    sql_write(store, "DELETE FROM named_players WHERE tournament = $1 AND list = {NAMES_SEEDS}",
              ARGS(INT(tournament)));
}

#define AWAITED " FROM named_players WHERE tournament = $1 AND list = {NAMES_AWAITED}"

PlayerKeys store_take_awaited(Store *store, int64_t tournament, int most, int *source_place) {
    PlayerKeys players = {0};
    *source_place =
        (int)sql_scalar(store, "SELECT source_place" AWAITED " ORDER BY source_place LIMIT 1",
                        ARGS(INT(tournament)), 0);
    SqlRows rows =
        sql_query(store, "SELECT player" AWAITED " AND source_place = $2 ORDER BY player LIMIT $3",
                  ARGS(INT(tournament), INT(*source_place), INT(most)));
    while (sql_next(&rows))
        *LIST_ADD(&players) = sql_integer(&rows);
    if (players.count)
        sql_write(store,
                  "DELETE" AWAITED " AND source_place = $2 AND " UNINDEXED("player") " <= $3",
                  ARGS(INT(tournament), INT(*source_place), INT(players.items[players.count - 1])));
    return players;
}

bool store_has_awaited(Store *store, int64_t tournament) {
    return sql_scalar(store, "SELECT 1" AWAITED " LIMIT 1", ARGS(INT(tournament)), 0);
}
