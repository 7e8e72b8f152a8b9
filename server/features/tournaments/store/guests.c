/* A long list takes too long to write at once. So it is stored as one text, which then moves into
 * the table a part at a time. The text is the players' keys, each between commas: ",7,12,". A lone
 * comma is a list of nobody, and an empty text means that the table is up to date. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "db/players.h"
#include "server/features/tournaments/store/parts.h"
#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

/* NULL if the table is up to date. The caller frees it. */
static char *load_new_guests(Store *store, int64_t tournament) {
    SqlRows rows =
        sql_query(store, "SELECT new_guests FROM tournaments WHERE pk = $1 AND new_guests <> ''",
                  ARGS(INT(tournament)));
    char *list = sql_next(&rows) ? memory_copy_text(sql_text(&rows)) : NULL;
    sql_finish(&rows);
    return list;
}

/* 0 at the end of the list. */
static PlayerKey next_key(char **at) {
    return **at ? strtoll(*at + 1, at, 10) : 0;
}

Entrants store_load_guests(Store *store, int64_t tournament) {
    Entrants guests = {0};
    char *list = load_new_guests(store, tournament), *at = list;
    PlayerRecord player;
    if (!list)
        ROWS_COLLECT(rows_query(store, &GUESTS,
                                "SELECT {columns} FROM guests JOIN players p ON p.pk = player"
                                " WHERE tournament = $1 ORDER BY place",
                                ARGS(INT(tournament))),
                     &guests);
    while (list && store_load_player(store, next_key(&at), &player))
        LIST_ADD(&guests)->person = player.person;
    free(list);
    return guests;
}

static void save_new_guests(Store *store, int64_t tournament, const char *list) {
    sql_write_one(store,
                  "UPDATE tournaments SET new_guests = $2, version = version + 1 WHERE pk = $1",
                  ARGS(INT(tournament), TEXT(list)));
}

void store_replace_guests(Store *store, int64_t tournament, const PlayerKey *players, int count) {
    Buffer list = {0};
    buffer_text(&list, ",");
    for (int i = 0; i < count; i++) {
        buffer_integer(&list, players[i]);
        buffer_text(&list, ",");
    }
    save_new_guests(store, tournament, list.data);
    buffer_free(&list);
}

/* False if there were none. */
static bool remove_some(Store *store, int64_t tournament) {
    PlayerKey last = sql_scalar(store,
                                "SELECT max(player) FROM (SELECT player FROM guests WHERE "
                                "tournament = $1 ORDER BY player LIMIT $2) AS first_ones",
                                ARGS(INT(tournament), INT(4L * GUESTS_MOVED_AT_ONCE)), 0);
    if (last)
        sql_write(store, "DELETE FROM guests WHERE tournament = $1 AND player <= $2",
                  ARGS(INT(tournament), INT(last)));
    return last;
}

/* The old guests go first, and then the new ones come. */
bool store_move_guests(Store *store, int64_t tournament, int64_t *cursor, MovedGuests *moved) {
    moved->count = 0;
    if (!*cursor && remove_some(store, tournament))
        return true;
    char *list = load_new_guests(store, tournament), *at = list;
    int64_t place = 0;
    PlayerKey key = 0;
    for (; list && (key = next_key(&at)) && moved->count < GUESTS_MOVED_AT_ONCE; place++) {
        if (place < *cursor)
            continue;
        sql_write(store, "INSERT INTO guests (tournament, player, place) VALUES ($1, $2, $3)",
                  ARGS(INT(tournament), INT(key), INT(place)));
        moved->players[moved->count++] = key;
    }
    free(list);
    *cursor = place;
    if (!key)
        save_new_guests(store, tournament, "");
    return key;
}

/* clang-format off */
bool store_guest_is_untold(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT 1 FROM tournaments t WHERE pk = $1 AND organiser <> $2"
                      " AND " NONE_IN("told_guests WHERE tournament = $1 AND player = $2")
                      " AND " NONE_IN("entrants WHERE tournament = $1 AND player = $2")
                      " AND " SQL_MAY_HEAR("$2")
                      " AND " SQL_INVITATION_STANDS("$2", "t"),
                      ARGS(INT(tournament), INT(player)), 0);
}
/* clang-format on */

void store_note_guest_told(Store *store, int64_t tournament, PlayerKey player) {
    sql_write(store, "INSERT INTO told_guests VALUES ($1, $2)", ARGS(INT(tournament), INT(player)));
}

int store_count_told_guests(Store *store, int64_t tournament) {
    return (int)sql_scalar(store, "SELECT count(*) FROM told_guests WHERE tournament = $1",
                           ARGS(INT(tournament)), 0);
}

bool store_admits(Store *store, int64_t tournament, PlayerKey player) {
    char *list = load_new_guests(store, tournament), wanted[32];
    snprintf(wanted, sizeof wanted, ",%" PRId64 ",", player);
    bool admits =
        list ? !list[1] || strstr(list, wanted)
             : sql_scalar(store,
                          "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM guests WHERE tournament = $1)"
                          " OR EXISTS (SELECT 1 FROM guests WHERE tournament = $1 AND player = $2)",
                          ARGS(INT(tournament), INT(player)), 0);
    free(list);
    return admits;
}
