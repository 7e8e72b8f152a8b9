#include "server/features/tournaments/store/organisers.h"

#include <sys/param.h>

#include "db/players.h"
#include "db/rows.h"
#include "server/features/tournaments/store/tournaments.h"

bool tournament_has_organiser(const TournamentRecord *tournament, PlayerKey player) {
    for (int i = 0; i < tournament->co_organiser_count; i++)
        if (tournament->co_organisers[i] == player)
            return true;
    return tournament->organiser.key == player;
}

/* One at a time, since PostgreSQL answers a join of so few rows by walking all players. */
Entrants store_load_co_organisers(Store *store, int64_t tournament) {
    Entrants people = {0};
    for (SqlRows rows = sql_query(store,
                                  "SELECT player FROM co_organisers WHERE tournament = $1"
                                  " ORDER BY place",
                                  ARGS(INT(tournament)));
         sql_next(&rows);) {
        PlayerRecord player;
        if (store_load_player(store, sql_integer(&rows), &player) && !player.deleted)
            LIST_ADD(&people)->person = player.person;
    }
    return people;
}

/* One who stays keeps their `has_sent_list`. */
void store_replace_co_organisers(Store *store, int64_t tournament, const PlayerKey *players,
                                 int count) {
    sql_write(store, "UPDATE co_organisers SET place = -1 WHERE tournament = $1",
              ARGS(INT(tournament)));
    for (int place = 0; place < count; place++)
        sql_write(store,
                  "INSERT INTO co_organisers VALUES ($1, $2, $3, 0,"
                  " (SELECT organiser FROM tournaments WHERE pk = $1))"
                  " ON CONFLICT (tournament, player) DO UPDATE SET place = $3",
                  ARGS(INT(tournament), INT(players[place]), INT(place)));
    sql_write(store, "DELETE FROM co_organisers WHERE tournament = $1 AND place = -1",
              ARGS(INT(tournament)));
    store_touch_tournament(store, tournament);
}

bool store_is_named_co_organiser(Store *store, int64_t tournament, PlayerKey player) {
    return sql_scalar(store, "SELECT 1 FROM co_organisers WHERE tournament = $1 AND player = $2",
                      ARGS(INT(tournament), INT(player)), 0);
}

bool store_remove_co_organiser(Store *store, int64_t tournament, PlayerKey player) {
    if (!store_is_named_co_organiser(store, tournament, player))
        return false;
    sql_write(store, "DELETE FROM co_organisers WHERE tournament = $1 AND player = $2",
              ARGS(INT(tournament), INT(player)));
    store_touch_tournament(store, tournament);
    return true;
}

PlayerStanding store_organisers_standing(Store *store, const TournamentRecord *tournament) {
    PlayerStanding best = store_standing(store, tournament->organiser.key);
    for (int i = 0; i < tournament->co_organiser_count; i++) {
        PlayerStanding standing = store_standing(store, tournament->co_organisers[i]);
        best = MIN(best, standing);
    }
    return best;
}
