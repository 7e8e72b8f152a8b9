#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

static const Table UNPLAYED = {
    .columns = COLUMNS({"unplayed_lead", MEMBER(Unplayed, lead)},
                       {"unplayed_paid_ms", MEMBER(Unplayed, paid_ms)},
                       {"deleted", MEMBER(Unplayed, organiser_is_removed)},
                       {"suspended", MEMBER(Unplayed, organiser_is_suspended)})};

Unplayed store_load_unplayed(Store *store, int64_t tournament) {
    Unplayed unplayed = {0};
    rows_first(
        rows_query(store, &UNPLAYED, SELECT_TOURNAMENT "WHERE t.pk = $1", ARGS(INT(tournament))),
        &unplayed);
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
              "UPDATE work SET due_ms = 0 WHERE kind = {WORK_GAMES} AND subject IN"
              " (SELECT pk FROM tournaments WHERE organiser = $1 AND games_wait <> {GAMES_GO_ON})",
              ARGS(INT(organiser)));
}
