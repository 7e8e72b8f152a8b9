/* Who played each move and when, from a match's column `timings`. */
#include <stdlib.h>
#include <sys/param.h>

#include "db/match_row.h"
#include "db/matches.h"

/* A side that is still empty has its opening listed under the match's creator. */
static MoveTiming opening_timing(const MatchRecord *record, Side side) {
    const Match *match = &record->match;
    MoveTiming timing = {record->people[0].key, record->created_at,
                         clock_budget_ms(&match->clock.control)};
    for (int i = match->seat_count - 1; i >= 0; i--)
        if (match->seats[i].side == side)
            timing.player = match->seats[i].player;
    return timing;
}

/* Most thinking times are not stored, since they follow from the clock, or else from the dates. */
static int64_t infer_think_ms(const Match *match, const MoveTiming *timings, int ply) {
    const ClockControl *control = &match->clock.control;
    if (!clock_is_timed(control))
        return ply ? MAX(timings[ply].played_at - timings[ply - 1].played_at, 0) : -1;
    int64_t had_ms =
        control->per_move_ms || ply < 2 ? clock_budget_ms(control) : timings[ply - 2].clock_ms;
    return had_ms + control->increment_ms - timings[ply].clock_ms;
}

static bool read_timing(const char **text, const MatchRecord *record, MoveTiming *timings,
                        int ply) {
    MoveTiming *timing = &timings[ply];
    if (!columns_read_number(text, ',', &timing->player) ||
        !columns_read_number(text, ',', &timing->played_at))
        return false;
    timing->played_at += record->created_at;
    if (!columns_read_number(text, ' ', &timing->clock_ms))
        return columns_read_number(text, ',', &timing->clock_ms) &&
               columns_read_number(text, ' ', &timing->think_ms);
    timing->think_ms = infer_think_ms(&record->match, timings, ply);
    return true;
}

MoveTiming *match_row_timings(const char *text, const MatchRecord *record) {
    MoveTiming *timings = memory_resize(NULL, (size_t)record->match.ply * sizeof *timings);
    for (int ply = 0; ply < record->match.ply; ply++) {
        if (ply < record->match.opening_plies) {
            timings[ply] = opening_timing(record, (Side)(ply % 2));
        } else if (!read_timing(&text, record, timings, ply)) {
            free(timings);
            return NULL;
        }
    }
    return timings;
}

MoveTiming *store_load_timings(Store *store, const MatchRecord *record) {
    SqlRows rows =
        sql_query(store, "SELECT timings FROM matches WHERE pk = $1", ARGS(INT(record->key)));
    MoveTiming *timings = match_row_timings(sql_next(&rows) ? sql_text(&rows) : "", record);
    sql_finish(&rows);
    return timings;
}
