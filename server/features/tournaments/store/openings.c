#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

static Openings read_all(SqlRows rows) {
    Openings openings = {0};
    while (sql_next(&rows))
        openings_add(&openings, sql_text(&rows));
    return openings;
}

void store_replace_openings(Store *store, int64_t tournament, const Openings *openings) {
    sql_write(store, "DELETE FROM openings WHERE tournament = $1", ARGS(INT(tournament)));
    for (int place = 0; place < openings->count; place++)
        sql_write_one(store, "INSERT INTO openings (tournament, place, moves) VALUES ($1, $2, $3)",
                      ARGS(INT(tournament), INT(place), TEXT(openings->items[place])));
}

Openings store_load_openings(Store *store, int64_t tournament) {
    return read_all(sql_query(store,
                              "SELECT moves FROM openings WHERE tournament = $1 ORDER BY place",
                              ARGS(INT(tournament))));
}

Openings store_load_nth_opening(Store *store, int64_t tournament, int64_t number) {
    return read_all(sql_query(store,
                              "SELECT moves FROM openings WHERE tournament = $1 AND place = $2 %"
                              " (SELECT max(place) + 1 FROM openings WHERE tournament = $1)",
                              ARGS(INT(tournament), INT(number))));
}

Openings store_load_pairing_moves(Store *store, int64_t tournament, int round, int board) {
    return read_all(sql_query(store, "SELECT moves" MATCHES_OF_PAIRING " ORDER BY board, pk",
                              ARGS(INT(tournament), INT(round), INT(board))));
}
