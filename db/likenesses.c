#include "db/likenesses.h"

#include "db/planner.h"
#include "db/sql.h"

PlayerKey store_find_likeness(Store *store, const char *likeness, PlayerKey owner) {
    return sql_scalar(store,
                      "SELECT pk FROM players WHERE folded_name = $1 AND pk <> $2 UNION ALL"
                      " SELECT player FROM outlines WHERE outline = $1 AND player <> $2 LIMIT 1",
                      ARGS(TEXT(likeness), INT(owner)), 0);
}

void store_add_likeness(Store *store, PlayerKey player, const char *likeness) {
    sql_write(store, "INSERT INTO outlines VALUES ($1, $2) ON CONFLICT DO NOTHING",
              ARGS(TEXT(likeness), INT(player)));
}

void store_remove_likenesses(Store *store, PlayerKey player) {
    sql_write(store, "DELETE FROM outlines WHERE player = $1", ARGS(INT(player)));
}

PlayerKey store_find_exact_name(Store *store, const char *name) {
    return sql_scalar(store,
                      "SELECT pk FROM outlines o" THEN_JOIN "players p"
                      " WHERE o.outline = $1 AND p.pk = o.player AND p.name = $1",
                      ARGS(TEXT(name)), 0);
}

PlayerKey store_next_non_ascii_name(Store *store, PlayerKey after) {
    return sql_scalar(
        store,
        "SELECT pk FROM players WHERE pk > $1"
        " AND name {sqlite: GLOB '*[^ -~]*'}{postgresql: ~ '[^ -~]'} ORDER BY pk LIMIT 1",
        ARGS(INT(after)), 0);
}
