#include "server/features/tournaments/store/qualifiers.h"

#include <stdlib.h>

#include "db/columns.h"
#include "db/gate.h"

static const Column SOURCE_COLUMNS[] = {
    {"tournament", .use = KEY, .value = "$1"},
    {"place", MEMBER(Source, place), KEY},
    {"source", MEMBER(Source, key)},
    {"(SELECT id FROM tournaments WHERE pk = source)", MEMBER(Source, id), COMPUTED},
    {"top", MEMBER(Source, top)},
    {"tied_rank", MEMBER(Source, tied_rank)},
    {0},
};
const Table SOURCES = {"sources", SOURCE_COLUMNS};
const Table QUALIFIERS = {"qualifiers",
                          COLUMNS({"tournament", .use = KEY}, {"player", .use = KEY}, {"origin"})};

Sources store_load_sources(Store *store, int64_t tournament) {
    Sources sources = {0};
    ROWS_COLLECT(rows_query(store, &SOURCES,
                            "SELECT {columns} FROM sources WHERE tournament = $1 ORDER BY place",
                            ARGS(INT(tournament))),
                 &sources);
    return sources;
}

int64_t store_find_source(Store *store, int64_t tournament, int place) {
    return sql_scalar(store, "SELECT source FROM sources WHERE tournament = $1 AND place = $2",
                      ARGS(INT(tournament), INT(place)), 0);
}

void store_add_source(Store *store, int64_t tournament, const Source *source) {
    rows_write(store, &SOURCES, "{insert}", source, ARGS(INT(tournament)));
}

/* clang-format off */
/* The rows `coming`: the players $1 of the source $2, each with the `origin` that they would have in
 * a tournament of the organiser $3. It is 0 for all but strangers: for that organiser, computers,
 * and the pupils of that organiser or of the source's, $4. */
#define COMING \
    "(SELECT player, CASE WHEN (SELECT count(*) FROM players WHERE pk = listed.player" \
    " AND (pk = $3 OR computer_level > 0 OR " UNINDEXED("enrolled_by") " IN ($3, $4))) > 0 THEN 0" \
    " ELSE coalesce((SELECT nullif(origin, 0) FROM qualifiers q" \
    " WHERE q.tournament = $2 AND q.player = listed.player), $2) END AS origin" \
    " FROM " SQL_LISTED("$1") " LIMIT 1000000" FENCE ") AS coming"

/* To have withdrawn from one weighs as much as to be in the most that are allowed, $5. */
#define HAS_HAD_ENOUGH \
    "(SELECT coalesce(sum(1 + $5 * (SELECT count(*) FROM withdrawals w" \
    " WHERE w.tournament = q.tournament AND w.player = q.player AND by_own_will = 1)), 0)" \
    " FROM qualifiers q WHERE q.player = coming.player AND " SET_AND_IS("q.origin") "coming.origin)" \
    " >= $5"

PlayerKeys store_find_unwilling(Store *store, const TournamentRecord *source, PlayerKey organiser,
                                const PlayerKeys *players, int most_unasked) {
    char *json = player_keys_json(players);
    SqlRows rows = sql_query(
        store,
        "SELECT player FROM " COMING " WHERE (origin > 0 AND (" HAS_HAD_ENOUGH
        " OR NOT " SQL_WELCOMES("coming.player", "$3") "))"
        " OR NOT (" SQL_MAY_HEAR("coming.player") " AND " SQL_NO_BLOCK_BETWEEN("coming.player", "$3") ")",
        ARGS(TEXT(json), INT(source->key), INT(organiser), INT(source->organiser.key),
             INT(most_unasked)));
    PlayerKeys unwilling = {0};
    while (sql_next(&rows))
        *LIST_ADD(&unwilling) = sql_integer(&rows);
    free(json);
    return unwilling;
}
/* clang-format on */

void store_add_qualifiers(Store *store, const TournamentRecord *tournament,
                          const TournamentRecord *source, const PlayerKeys *players) {
    char *json = player_keys_json(players);
    sql_write(store, "INSERT INTO qualifiers SELECT $5, player, origin FROM " COMING,
              ARGS(TEXT(json), INT(source->key), INT(tournament->organiser.key),
                   INT(source->organiser.key), INT(tournament->key)));
    free(json);
}

bool store_is_qualifier(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store, "SELECT 1 FROM qualifiers WHERE tournament = $1 AND player = $2",
                      ARGS(INT(tournament), INT(player)), 0);
}

void store_note_qualifiers_willing(Store *store, int64_t tournament, PlayerKey one,
                                   PlayerKey other) {
    sql_write(store,
              "UPDATE qualifiers SET origin = 0 WHERE tournament = $1 AND player IN ($2, $3)"
              " AND " UNINDEXED("origin") " > 0",
              ARGS(INT(tournament), INT(one), INT(other)));
}
