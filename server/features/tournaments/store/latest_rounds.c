#include "server/features/tournaments/store/latest_rounds.h"

#include "server/features/tournaments/store/tables.h"

Rounds store_find_latest_rounds(Store *store, int64_t tournament, Rounds among, int pairings) {
    int64_t first = sql_scalar(
        store,
        "SELECT round FROM pairings WHERE tournament = $1 AND round >= $2 AND round <= $3"
        " ORDER BY round DESC LIMIT 1 OFFSET $4",
        ARGS(INT(tournament), INT(among.first), INT(among.last), INT(pairings - 1)), among.first);
    return (Rounds){(int)first, among.last};
}
