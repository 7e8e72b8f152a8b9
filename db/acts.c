#include "db/acts.h"

static const Column ACT_COLUMNS[] = {
    {"pk", MEMBER(Act, key), KEY},
    {"action", MEMBER(Act, action)},
    {"done_at", MEMBER(Act, at)},
    {"done_by", MEMBER(Act, by)},
    {"player", MEMBER(Act, player)},
    {"match_id", MEMBER(Act, match_id)},
    {"tournament_id", MEMBER(Act, tournament_id)},
    {"report_id", MEMBER(Act, report_id)},
    {"reason", MEMBER(Act, reason)},
    {"detail", MEMBER(Act, detail)},
    {0},
};
const Table ACTS = {"acts", ACT_COLUMNS};

void store_add_act(Store *store, Act act) {
    act.key = sql_scalar(store, "SELECT max(pk) FROM acts", NO_ARGS, 0) + 1;
    rows_write(store, &ACTS, "{insert}", &act, NO_ARGS);
}

SqlRows store_list_acts(Store *store, PlayerKey player, int64_t before, int limit) {
    if (!player)
        return rows_query(store, &ACTS,
                          "SELECT {columns} FROM acts WHERE pk < $1 ORDER BY pk DESC LIMIT $2",
                          ARGS(INT(before), INT(limit)));
    return rows_query(store, &ACTS,
                      "SELECT {columns} FROM acts WHERE player = $3 AND player > 0 AND pk < $1"
                      " ORDER BY pk DESC LIMIT $2",
                      ARGS(INT(before), INT(limit), INT(player)));
}

static const Table RULINGS = {.columns = COLUMNS({"done_at", MEMBER(Ruling, at)},
                                                 {"done_by", MEMBER(Ruling, by)},
                                                 {"reason", MEMBER(Ruling, reason)})};

Ruling store_load_latest_act(Store *store, PlayerKey player, const char *action) {
    Ruling ruling = {0};
    rows_first(rows_query(store, &RULINGS,
                          "SELECT {columns} FROM acts WHERE player = $1 AND player > 0"
                          " AND action = $2 ORDER BY pk DESC LIMIT 1",
                          ARGS(INT(player), TEXT(action))),
               &ruling);
    return ruling;
}
