#include "server/features/submissions/store/usage.h"

#include "db/sql.h"

const Table PROGRAM_USAGE = {"program_usage", COLUMNS({"kind", .use = KEY}, {"player", .use = KEY},
                                                      {"tournament", .use = KEY}, {"bytes"})};

int64_t store_load_usage(Store *store, Usage usage) {
    return sql_scalar(
        store,
        "SELECT bytes FROM program_usage WHERE kind = $1 AND player = $2 AND tournament = $3",
        ARGS(INT(usage.kind), INT(usage.player), INT(usage.tournament)), 0);
}

void store_add_usage(Store *store, Usage usage, int64_t bytes) {
    sql_write(store,
              "INSERT INTO program_usage AS u VALUES ($1, $2, $3, $4)"
              " ON CONFLICT (kind, player, tournament) DO UPDATE SET bytes = u.bytes + $4",
              ARGS(INT(usage.kind), INT(usage.player), INT(usage.tournament), INT(bytes)));
}

PlayerKey store_find_largest_log_user(Store *store) {
    return sql_scalar(store,
                      "SELECT player FROM program_usage {sqlite: INDEXED BY program_usage_by_bytes}"
                      " WHERE kind = {USAGE_ORGANISER_LOGS} ORDER BY bytes DESC LIMIT 1",
                      NO_ARGS, 0);
}
