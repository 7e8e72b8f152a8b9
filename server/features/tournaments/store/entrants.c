#include <stdlib.h>

#include "db/columns.h"
#include "server/features/tournaments/store/tournaments.h"

#define SELECT_ENTRANT                                                                             \
    "SELECT " PERSON_COLUMNS ", seed, withdrawn, forfeited_round, (SELECT count(*)"                \
    " FROM disqualifications d WHERE d.tournament = e.tournament AND d.player = e.player)"         \
    " FROM entrants e JOIN players p ON p.pk = e.player WHERE tournament = $1 "

static Entrant read_entrant(SqlRows *rows) {
    Entrant entrant = {columns_person(rows)};
    entrant.seed = (int)sql_integer(rows);
    entrant.withdrawn = sql_integer(rows);
    entrant.forfeited_round = (int)sql_integer(rows);
    entrant.disqualified = sql_integer(rows);
    return entrant;
}

static Entrants read_all(SqlRows rows) {
    Entrants entrants = {0};
    while (sql_next(&rows)) {
        entrants.items = columns_grow(entrants.items, (size_t)entrants.count, sizeof(Entrant));
        entrants.items[entrants.count++] = read_entrant(&rows);
    }
    return entrants;
}

static bool read_one(SqlRows rows, Entrant *entrant) {
    if (!sql_next(&rows))
        return false;
    *entrant = read_entrant(&rows);
    sql_finish(&rows);
    return true;
}

Entrants store_load_entrants(Store *store, int64_t tournament) {
    return read_all(sql_query(store, SELECT_ENTRANT "ORDER BY seed", ARGS(INT(tournament))));
}

bool store_find_entrant(Store *store, int64_t tournament, PlayerKey player, Entrant *entrant) {
    return read_one(
        sql_query(store, SELECT_ENTRANT "AND player = $2", ARGS(INT(tournament), INT(player))),
        entrant);
}

bool store_load_entrant(Store *store, int64_t tournament, int seed, Entrant *entrant) {
    return read_one(
        sql_query(store, SELECT_ENTRANT "AND seed = $2", ARGS(INT(tournament), INT(seed))),
        entrant);
}

int store_count_entrants(Store *store, int64_t tournament, bool withdrawn_too) {
    return (int)sql_scalar(
        store, "SELECT count(*) FROM entrants WHERE tournament = $1 AND withdrawn <= $2",
        ARGS(INT(tournament), INT(withdrawn_too)), 0);
}

bool store_has_human_entrant(Store *store, int64_t tournament) {
    return sql_scalar(store,
                      "SELECT 1 FROM entrants WHERE tournament = $1 AND withdrawn = 0 AND"
                      " (SELECT computer_level FROM players WHERE pk = player) = 0 LIMIT 1",
                      ARGS(INT(tournament)), 0);
}

int store_next_seed(Store *store, int64_t tournament) {
    return (int)sql_scalar(store, "SELECT max(seed) + 1 FROM entrants WHERE tournament = $1",
                           ARGS(INT(tournament)), 0);
}

void store_save_entrant_of_many(Store *store, int64_t tournament, const Entrant *entrant) {
    sql_write_one(store,
                  "INSERT INTO entrants (tournament, player, seed, withdrawn, forfeited_round)"
                  " VALUES ($1, $2, $3, $4, $5) ON CONFLICT (tournament, player) DO UPDATE"
                  " SET seed = $3, withdrawn = $4, forfeited_round = $5",
                  ARGS(INT(tournament), INT(entrant->person.key), INT(entrant->seed),
                       INT(entrant->withdrawn), INT(entrant->forfeited_round)));
}

void store_save_entrant(Store *store, int64_t tournament, const Entrant *entrant) {
    store_save_entrant_of_many(store, tournament, entrant);
    store_touch_tournament(store, tournament);
}

bool store_is_disqualified(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT 1 FROM disqualifications WHERE tournament = $1 AND player = $2",
                      ARGS(INT(tournament), INT(player)), 0);
}

void store_set_disqualified(Store *store, int64_t tournament, PlayerKey player, bool disqualified) {
    sql_write(store,
              disqualified ? "INSERT INTO disqualifications VALUES ($1, $2) ON CONFLICT DO NOTHING"
                           : "DELETE FROM disqualifications WHERE tournament = $1 AND player = $2",
              ARGS(INT(tournament), INT(player)));
    store_touch_tournament(store, tournament);
}

void store_seed_entrants(Store *store, const TournamentRecord *tournament) {
    sql_write(store, "DELETE FROM entrants WHERE tournament = $1 AND withdrawn = 1",
              ARGS(INT(tournament->key)));
    Entrants entrants = read_all(sql_query(
        store,
        SELECT_ENTRANT "ORDER BY coalesce((SELECT rating FROM ratings r WHERE r.player = e.player"
                       " AND game = $2), $3) DESC, seed",
        ARGS(INT(tournament->key), TEXT(tournament->settings.game->word.id),
             REAL(RATING_NEW.rating))));
    for (int seed = 0; seed < entrants.count; seed++)
        if (entrants.items[seed].seed != seed)
            sql_write_one(
                store, "UPDATE entrants SET seed = $3 WHERE tournament = $1 AND player = $2",
                ARGS(INT(tournament->key), INT(entrants.items[seed].person.key), INT(seed)));
    free(entrants.items);
    store_touch_tournament(store, tournament->key);
}
