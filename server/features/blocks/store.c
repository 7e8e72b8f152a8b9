#include "server/features/blocks/store.h"

#include "db/sql.h"

bool store_is_blocked(Store *store, PlayerKey by, PlayerKey player) {
    return sql_scalar(store, "SELECT 1 FROM blocks WHERE player = $1 AND blocked = $2",
                      ARGS(INT(by), INT(player)), 0);
}

void store_set_blocked(Store *store, PlayerKey by, PlayerKey player, bool blocked) {
    sql_write(store,
              blocked ? "INSERT INTO blocks VALUES ($1, $2) ON CONFLICT DO NOTHING"
                      : "DELETE FROM blocks WHERE player = $1 AND blocked = $2",
              ARGS(INT(by), INT(player)));
}

int store_count_blocks(Store *store, PlayerKey by) {
    return (int)sql_scalar(store, "SELECT count(*) FROM blocks WHERE player = $1", ARGS(INT(by)),
                           0);
}

PlayerKey store_next_blocked(Store *store, PlayerKey by, PlayerKey after) {
    return sql_scalar(
        store,
        "SELECT blocked FROM blocks WHERE player = $1 AND blocked > $2 ORDER BY blocked LIMIT 1",
        ARGS(INT(by), INT(after)), 0);
}

/* clang-format off */
static const Share SHARED[] = {
    {"blocks", "blocks s WHERE player = $1", BY({"blocked"}),
     SHOWN(PERSON_SHOWN("player", "s.blocked"))},
    {0},
};
/* clang-format on */

const Schema BLOCKS_SCHEMA = {
    .tables = TABLES(&(Table){"blocks", COLUMNS({"player"}, {"blocked"})}),
    .shut_out = "SELECT player AS refuser, blocked AS refused FROM blocks",
    .shares = SHARED,
};
