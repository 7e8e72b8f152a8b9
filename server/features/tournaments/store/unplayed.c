#include "server/features/tournaments/store/unplayed.h"

#include "db/sql.h"
#include "db/work.h"

Unplayed store_load_unplayed(Store *store, int64_t tournament) {
    Unplayed unplayed = {0};
    SqlRows rows =
        sql_query(store,
                  "SELECT unplayed_lead, unplayed_paid_ms, deleted, suspended"
                  " FROM tournaments t JOIN players p ON p.pk = t.organiser WHERE t.pk = $1",
                  ARGS(INT(tournament)));
    if (sql_next(&rows)) {
        unplayed.lead = sql_integer(&rows);
        unplayed.paid_ms = sql_integer(&rows);
        unplayed.organiser_is_removed = sql_integer(&rows);
        unplayed.organiser_is_suspended = sql_integer(&rows);
    }
    sql_finish(&rows);
    return unplayed;
}

void store_add_to_unplayed_lead(Store *store, int64_t tournament, int change) {
    sql_write_one(store, "UPDATE tournaments SET unplayed_lead = unplayed_lead + $2 WHERE pk = $1",
                  ARGS(INT(tournament), INT(change)));
}

void store_charge_organiser(Store *store, PlayerKey organiser, int64_t cost_ms, int64_t now_ms) {
    sql_write_one(
        store,
        "UPDATE players SET unplayed_paid_ms = $2 +"
        " CASE WHEN unplayed_paid_ms > $3 THEN unplayed_paid_ms ELSE $3 END WHERE pk = $1",
        ARGS(INT(organiser), INT(cost_ms), INT(now_ms)));
}

void store_set_games_wait(Store *store, int64_t tournament, GamesWait wait) {
    sql_write_one(store,
                  "UPDATE tournaments SET games_wait = $2, version = version + 1 WHERE pk = $1",
                  ARGS(INT(tournament), INT(wait)));
}

void store_wake_waiting_games(Store *store, PlayerKey organiser) {
    sql_write(store,
              "UPDATE work SET due_ms = 0 WHERE kind = $2 AND subject IN"
              " (SELECT pk FROM tournaments WHERE organiser = $1 AND games_wait <> $3)",
              ARGS(INT(organiser), INT(WORK_GAMES), INT(GAMES_GO_ON)));
}
