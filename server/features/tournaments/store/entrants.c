#include <stdlib.h>

#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

#define SELECT_ENTRANT                                                                             \
    "SELECT {columns} FROM entrants e JOIN players p ON p.pk = e.player WHERE tournament = $1 "

/* Of the tournament $1; NULL for one whom they do not name. */
#define PLACE_IN_SEEDS(player)                                                                     \
    "(SELECT place FROM named_players n WHERE n.tournament = $1 AND list = {NAMES_SEEDS}"          \
    " AND source_place = 0 AND n.player = " player ")"

static Entrants load_all(Store *store, const char *sql, SqlArguments arguments) {
    Entrants entrants = {0};
    ROWS_COLLECT(rows_query(store, &ENTRANTS, sql, arguments), &entrants);
    return entrants;
}

Entrants store_load_entrants(Store *store, int64_t tournament) {
    return load_all(store, SELECT_ENTRANT "ORDER BY seed", ARGS(INT(tournament)));
}

bool store_find_entrant(Store *store, int64_t tournament, PlayerKey player, Entrant *entrant) {
    return rows_first(rows_query(store, &ENTRANTS, SELECT_ENTRANT "AND player = $2",
                                 ARGS(INT(tournament), INT(player))),
                      entrant);
}

bool store_load_entrant(Store *store, int64_t tournament, int seed, Entrant *entrant) {
    return rows_first(rows_query(store, &ENTRANTS, SELECT_ENTRANT "AND seed = $2",
                                 ARGS(INT(tournament), INT(seed))),
                      entrant);
}

int store_count_entrants(Store *store, int64_t tournament, bool withdrawn_too) {
    return (int)sql_scalar(
        store,
        "SELECT (SELECT count(*) FROM entrants WHERE tournament = $1 AND withdrawn <= $2)"
        " + (SELECT count(*) FROM named_players WHERE tournament = $1 AND list = {NAMES_AWAITED})",
        ARGS(INT(tournament), INT(withdrawn_too)), 0);
}

/* These two have a subquery and no join, so that the planner cannot begin with all the players. */
int store_count_able_entrants(Store *store, int64_t tournament) {
    return (int)sql_scalar(store,
                           "SELECT count(*) FROM entrants WHERE tournament = $1 AND withdrawn = 0"
                           " AND (SELECT suspended FROM players WHERE pk = player) = 0",
                           ARGS(INT(tournament)), 0);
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
    rows_write(store, &ENTRANTS, "{upsert}", entrant, ARGS(INT(tournament)));
}

void store_save_entrant(Store *store, int64_t tournament, const Entrant *entrant) {
    store_save_entrant_of_many(store, tournament, entrant);
    store_touch_tournament(store, tournament);
}

void store_add_seeded_entrants(Store *store, int64_t tournament, const PlayerKeys *players) {
    char *json = player_keys_json(players);
    /* SQLite needs the WHERE, or it would take the ON for a join's. */
    sql_write(store,
              "INSERT INTO entrants (tournament, player, seed, withdrawn, forfeited_round)"
              " SELECT $1, player, coalesce(" PLACE_IN_SEEDS(
                  "listed.player") ", 0), 0, 0"
                                   " FROM " SQL_LISTED("$2") " WHERE true ON CONFLICT DO NOTHING",
              ARGS(INT(tournament), TEXT(json)));
    store_touch_tournament(store, tournament);
    free(json);
}

Withdrawal store_load_withdrawal(Store *store, int64_t tournament, PlayerKey player) {
    int64_t by_own_will = sql_scalar(
        store, "SELECT by_own_will FROM withdrawals WHERE tournament = $1 AND player = $2",
        ARGS(INT(tournament), INT(player)), -1);
    if (by_own_will < 0)
        return NOT_WITHDRAWN;
    return by_own_will ? WITHDRAWN_BY_OWN_WILL : WITHDRAWN_BY_OTHERS;
}

void store_save_withdrawal(Store *store, int64_t tournament, PlayerKey player, Withdrawal how) {
    if (how == NOT_WITHDRAWN)
        sql_write(store, "DELETE FROM withdrawals WHERE tournament = $1 AND player = $2",
                  ARGS(INT(tournament), INT(player)));
    else
        sql_write(store,
                  "INSERT INTO withdrawals VALUES ($1, $2, $3)"
                  " ON CONFLICT (tournament, player) DO UPDATE SET by_own_will = $3",
                  ARGS(INT(tournament), INT(player), INT(how == WITHDRAWN_BY_OWN_WILL)));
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
    Entrants entrants =
        load_all(store,
                 SELECT_ENTRANT "ORDER BY " PLACE_IN_SEEDS(
                     "e.player") " NULLS LAST,"
                                 " coalesce((SELECT rating FROM ratings r WHERE r.player = e.player"
                                 " AND game = $2), $3) DESC, seed",
                 ARGS(INT(tournament->key), TEXT(tournament->settings.game->word.id),
                      REAL(RATING_NEW.rating)));
    for (int seed = 0; seed < entrants.count; seed++) {
        if (entrants.items[seed].seed == seed)
            continue;
        entrants.items[seed].seed = seed;
        store_save_entrant_of_many(store, tournament->key, &entrants.items[seed]);
    }
    free(entrants.items);
    store_touch_tournament(store, tournament->key);
}
