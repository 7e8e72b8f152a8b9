#include "server/features/tournaments/store/climbers.h"

#include <sys/param.h>

#include "db/columns.h"

enum { SEED_BITS = 12 };

#define SELECT_RUNG                                                                                \
    "SELECT e.seed, player, (SELECT computer_level FROM players WHERE pk = player), withdrawn,"    \
    " rating, deviation, volatility, won, drawn, lost, lean, recent, ready_ms FROM entrants e"     \
    " LEFT JOIN climbers c ON c.tournament = e.tournament AND c.seed = e.seed"                     \
    " WHERE e.tournament = $1 "

static Rung read_rung(SqlRows *rows) {
    Rung rung = {(int)sql_integer(rows), .climber = climber_new()};
    rung.player = sql_integer(rows);
    rung.computer_level = columns_within(rows, 0, ENGINE_LEVELS, &(bool){true});
    rung.withdrawn = sql_integer(rows);
    Climber *climber = &rung.climber;
    Rating rating = columns_rating(rows);
    if (rating.deviation <= 0)
        return rung;
    climber->rating = rating;
    int *const counts[] = {&climber->won, &climber->drawn, &climber->lost, &climber->lean};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        *counts[i] = (int)sql_integer(rows);
    int64_t recent = sql_integer(rows);
    for (int i = 0; i < LADDER_MEMORY; i++)
        climber->recent[i] = (int)(recent >> i * SEED_BITS & ((1 << SEED_BITS) - 1)) - 1;
    rung.ready_ms = sql_integer(rows);
    return rung;
}

Rungs store_load_rungs(Store *store, int64_t tournament) {
    Rungs rungs = {0};
    for (SqlRows rows = sql_query(store, SELECT_RUNG "ORDER BY e.seed", ARGS(INT(tournament)));
         sql_next(&rows);) {
        rungs.items = columns_grow(rungs.items, (size_t)rungs.count, sizeof(Rung));
        rungs.items[rungs.count++] = read_rung(&rows);
    }
    return rungs;
}

bool store_load_rung(Store *store, int64_t tournament, int seed, Rung *rung) {
    SqlRows rows =
        sql_query(store, SELECT_RUNG "AND e.seed = $2", ARGS(INT(tournament), INT(seed)));
    if (!sql_next(&rows))
        return false;
    *rung = read_rung(&rows);
    sql_finish(&rows);
    return true;
}

void store_save_rung(Store *store, int64_t tournament, const Rung *rung) {
    const Climber *climber = &rung->climber;
    int64_t recent = 0;
    for (int i = 0; i < LADDER_MEMORY; i++)
        recent |= (int64_t)(climber->recent[i] + 1) << i * SEED_BITS;
    sql_write_one(store,
                  "INSERT INTO climbers VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)"
                  " ON CONFLICT (tournament, seed) DO UPDATE SET rating = $3, deviation = $4,"
                  " volatility = $5, won = $6, drawn = $7, lost = $8, lean = $9, recent = $10,"
                  " ready_ms = $11",
                  ARGS(INT(tournament), INT(rung->seed), REAL(climber->rating.rating),
                       REAL(climber->rating.deviation), REAL(climber->rating.volatility),
                       INT(climber->won), INT(climber->drawn), INT(climber->lost),
                       INT(climber->lean), INT(recent), INT(rung->ready_ms)));
}

void store_load_spent_meetings(Store *store, int64_t tournament, int most,
                               unsigned spent[ENGINE_LEVELS + 1]) {
    SqlRows rows = sql_query(store,
                             "SELECT lower_level, higher_level FROM computer_meetings"
                             " WHERE tournament = $1 AND games > $2",
                             ARGS(INT(tournament), INT(most)));
    for (bool sound = true; sql_next(&rows);) {
        int lower = columns_within(&rows, 1, ENGINE_LEVELS, &sound);
        int higher = columns_within(&rows, 1, ENGINE_LEVELS, &sound);
        spent[lower] |= 1U << higher;
        spent[higher] |= 1U << lower;
    }
}

void store_add_meeting(Store *store, int64_t tournament, int level, int other_level, int games) {
    sql_write_one(store,
                  "INSERT INTO computer_meetings AS m VALUES ($1, $2, $3, $4)"
                  " ON CONFLICT (tournament, lower_level, higher_level)"
                  " DO UPDATE SET games = m.games + $4",
                  ARGS(INT(tournament), INT(MIN(level, other_level)), INT(MAX(level, other_level)),
                       INT(games)));
}
