#include "server/features/tournaments/store/byes.h"

#include <stdlib.h>

#include "db/columns.h"

#define OF_ENTRANT(column)                                                                         \
    "(SELECT " column " FROM entrants e WHERE e.tournament = b.tournament AND e.player = "         \
    "b.player)"

static const Column BYE_COLUMNS[] = {
    {"tournament", .use = KEY, .value = "$1"},
    {"round", MEMBER(Bye, round), KEY},
    {"player", MEMBER(Bye, person.key), KEY | WRITE_ONLY},
    JOINED("p", Bye, person, PERSON_GROUP),
    {"is_own", MEMBER(Bye, is_own)},
    {"coalesce(" OF_ENTRANT("seed") ", -1)", MEMBER(Bye, seed), COMPUTED},
    {"coalesce(" OF_ENTRANT("withdrawn") ", 1)", MEMBER(Bye, is_withdrawn), COMPUTED},
    {0},
};
_Static_assert(NO_ENTRANT + 1 == 0, "the SQL for `seed` has this number");
const Table BYES = {"byes", BYE_COLUMNS, .alias = "b"};

Byes store_load_byes(Store *store, int64_t tournament, Rounds rounds) {
    Byes byes = {0};
    ROWS_COLLECT(rows_query(store, &BYES,
                            "SELECT {columns} FROM byes b" THEN_JOIN
                            "players p WHERE p.pk = player AND tournament = $1"
                            " AND round >= $2 AND round <= $3 ORDER BY round, player",
                            ARGS(INT(tournament), INT(rounds.first), INT(rounds.last))),
                 &byes);
    return byes;
}

bool store_has_bye(Store *store, int64_t tournament, int round, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT 1 FROM byes WHERE tournament = $1 AND round = $2 AND player = $3",
                      ARGS(INT(tournament), INT(round), INT(player)), 0);
}

int store_count_byes(Store *store, int64_t tournament) {
    return (int)sql_scalar(store, "SELECT count(*) FROM byes WHERE tournament = $1",
                           ARGS(INT(tournament)), 0);
}

int store_count_own_byes(Store *store, int64_t tournament, PlayerKey player) {
    return (int)sql_scalar(
        store, "SELECT count(*) FROM byes WHERE tournament = $1 AND player = $2 AND is_own = 1",
        ARGS(INT(tournament), INT(player)), 0);
}

void store_add_bye(Store *store, int64_t tournament, const Bye *bye) {
    rows_write(store, &BYES, "{insert}", bye, ARGS(INT(tournament)));
}

void store_remove_byes(Store *store, int64_t tournament, int round, const PlayerKeys *players) {
    char *json = player_keys_json(players);
    sql_write(store,
              "DELETE FROM byes WHERE tournament = $1 AND round = $2"
              " AND player IN (SELECT player FROM " SQL_LISTED("$3") ")",
              ARGS(INT(tournament), INT(round), TEXT(json)));
    free(json);
}

void store_trim_byes(Store *store, int64_t tournament, int last_round, int most_own) {
    sql_write(store,
              "DELETE FROM byes WHERE tournament = $1 AND (round > $2 OR (round, player) IN"
              " (SELECT round, player FROM (SELECT round, player, row_number()"
              " OVER (PARTITION BY player ORDER BY round) AS nth FROM byes"
              " WHERE tournament = $1 AND is_own = 1) AS own WHERE nth > $3))",
              ARGS(INT(tournament), INT(last_round), INT(most_own)));
}
