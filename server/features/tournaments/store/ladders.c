#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"

/* The column `recent` holds the last opponents' seeds, in this many bits each. They are stored plus
 * 1, so that NO_ENTRANT is 0. */
enum { SEED_BITS = 12 };

#define SELECT_LADDER_ENTRANT                                                                      \
    "SELECT {columns}, recent FROM entrants e LEFT JOIN climbers c"                                \
    " ON c.tournament = e.tournament AND c.seed = e.seed WHERE e.tournament = $1 "

static void read_entrant(SqlRows *rows, LadderEntrant *entrant) {
    rows_try_read(rows, entrant);
    Climber *record = &entrant->record;
    record->rating = columns_finite_rating(record->rating);
    int64_t recent = sql_integer(rows);
    for (int i = 0; i < LADDER_MEMORY; i++)
        record->recent[i] = (int)(recent >> i * SEED_BITS & ((1 << SEED_BITS) - 1)) - 1;
    if (record->rating.deviation <= 0) /* they have not been paired yet, and so have no row */
        *record = climber_new();
}

LadderEntrants store_load_ladder_entrants(Store *store, int64_t tournament) {
    LadderEntrants entrants = {0};
    SqlRows rows = rows_query(store, &LADDER_ENTRANTS, SELECT_LADDER_ENTRANT "ORDER BY e.seed",
                              ARGS(INT(tournament)));
    while (sql_next(&rows))
        read_entrant(&rows, LIST_ADD(&entrants));
    return entrants;
}

bool store_load_ladder_entrant(Store *store, int64_t tournament, int seed, LadderEntrant *entrant) {
    SqlRows rows = rows_query(store, &LADDER_ENTRANTS, SELECT_LADDER_ENTRANT "AND e.seed = $2",
                              ARGS(INT(tournament), INT(seed)));
    if (!sql_next(&rows))
        return false;
    read_entrant(&rows, entrant);
    sql_finish(&rows);
    return true;
}

void store_save_ladder_entrant(Store *store, int64_t tournament, const LadderEntrant *entrant) {
    int64_t recent = 0;
    for (int i = 0; i < LADDER_MEMORY; i++)
        recent |= (int64_t)(entrant->record.recent[i] + 1) << i * SEED_BITS;
    rows_write(store, &LADDER_ENTRANTS, "{upsert}", entrant, ARGS(INT(tournament), INT(recent)));
}

Entrants store_load_resting(Store *store, int64_t tournament) {
    Entrants resting = {0};
    ROWS_COLLECT(rows_query(store, &ENTRANTS,
                            "SELECT {columns} FROM absentees a" THEN_JOIN "entrants e" THEN_JOIN
                            "players p WHERE a.tournament = $1 AND e.tournament = $1"
                            " AND e.player = a.player AND p.pk = a.player AND withdrawn = 0"
                            " ORDER BY " UNINDEXED("seed"),
                            ARGS(INT(tournament))),
                 &resting);
    return resting;
}

void store_load_spent_meetings(Store *store, int64_t tournament, int most,
                               unsigned spent[ENGINE_LEVELS + 1]) {
    SqlRows rows =
        rows_query(store, &MEETINGS,
                   "SELECT {columns} FROM computer_meetings WHERE tournament = $1 AND games > $2",
                   ARGS(INT(tournament), INT(most)));
    for (Meeting meeting; sql_next(&rows);) {
        rows_try_read(&rows, &meeting);
        spent[meeting.lower_level] |= 1U << meeting.higher_level;
        spent[meeting.higher_level] |= 1U << meeting.lower_level;
    }
}

void store_add_meeting(Store *store, int64_t tournament, Meeting meeting) {
    rows_write(store, &MEETINGS,
               "{insert} ON CONFLICT (tournament, lower_level, higher_level)"
               " DO UPDATE SET games = computer_meetings.games + excluded.games",
               &meeting, ARGS(INT(tournament)));
}
