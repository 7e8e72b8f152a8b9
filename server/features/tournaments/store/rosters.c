#include "server/features/tournaments/store/rosters.h"

#include <stdlib.h>

#include "db/players.h"
#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

RosterEntries store_load_roster(Store *store, int64_t tournament) {
    RosterEntries entries = {0};
    ROWS_COLLECT(rows_query(store, &ROSTERS,
                            "SELECT {columns} FROM rosters WHERE tournament = $1 ORDER BY player",
                            ARGS(INT(tournament))),
                 &entries);
    return entries;
}

void roster_entries_free(RosterEntries *entries) {
    for (int i = 0; i < entries->count; i++) {
        free(entries->items[i].label);
        free(entries->items[i].external_id);
    }
    free(entries->items);
    *entries = (RosterEntries){0};
}

static int compare_players(const void *left, const void *right) {
    const RosterEntry *a = left, *b = right;
    return (a->player > b->player) - (a->player < b->player);
}

const RosterEntry *roster_entries_find(const RosterEntries *entries, PlayerKey player) {
    return entries->count ? bsearch(&(RosterEntry){player}, entries->items, (size_t)entries->count,
                                    sizeof(RosterEntry), compare_players)
                          : NULL;
}

bool store_is_on_roster(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store, "SELECT 1 FROM rosters WHERE tournament = $1 AND player = $2",
                      ARGS(INT(tournament), INT(player)), 0);
}

void store_save_roster_entry(Store *store, int64_t tournament, const RosterEntry *entry) {
    rows_write(store, &ROSTERS, "{upsert}", entry, ARGS(INT(tournament)));
}

void store_copy_roster_entry(Store *store, int64_t tournament, PlayerKey player) {
    sql_write(store,
              "INSERT INTO rosters SELECT $1, player, label, external_id, 0 FROM rosters"
              " WHERE player = $2 AND made = 1 ON CONFLICT DO NOTHING",
              ARGS(INT(tournament), INT(player)));
}

void store_erase_roster(Store *store, int64_t tournament) {
    sql_write(store, "DELETE FROM rosters WHERE tournament = $1", ARGS(INT(tournament)));
    store_touch_tournament(store, tournament);
}

Players store_load_roster_players(Store *store, int64_t tournament) {
    Players players = {0};
    ROWS_COLLECT(
        rows_query(store, &PLAYERS,
                   "SELECT {columns} FROM players WHERE "
                   "pk IN (SELECT player FROM rosters r WHERE tournament = $1) ORDER BY pk",
                   ARGS(INT(tournament))),
        &players);
    return players;
}
