#include <sys/param.h>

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

#define SEED_ON(side)                                                                              \
    "(SELECT (SELECT seed FROM entrants e WHERE e.tournament = $1 AND e.player = s.player)"        \
    " FROM seats s WHERE s.match_pk = matches.pk AND s.side = " side ")"

/* A ladder's games are never corrected, so a match's own winner is the final one. Its moves are
 * separated by spaces, so there is one more of them than of those. */
static const Table PAST_RESULTS = {
    .damage = "a ladder's game has no entrant or no result",
    .columns = COLUMNS({"seq", MEMBER(PastResult, seq)},
                       {SEED_ON("$4"), MEMBER(PastResult, entrants[SIDE_X]), COMPUTED,
                        WITHIN(0, LADDER_MAX_ENTRANTS - 1)},
                       {SEED_ON("$5"), MEMBER(PastResult, entrants[SIDE_O]), COMPUTED,
                        WITHIN(0, LADDER_MAX_ENTRANTS - 1)},
                       {"winner", MEMBER(PastResult, winner), WITHIN(SIDE_NONE, SIDE_O)},
                       {"CASE WHEN reason = '" MATCH_BY_FORFEIT "' THEN 1 ELSE 0 END",
                        MEMBER(PastResult, is_forfeit), COMPUTED},
                       {"CASE WHEN length(moves) - length(replace(moves, ' ', '')) > opening_plies "
                        "THEN 1 ELSE 0 END",
                        MEMBER(PastResult, both_have_moved), COMPUTED},
                       {"CASE WHEN resign_cause IN ($6, $7) THEN 1 ELSE 0 END",
                        MEMBER(PastResult, is_failure), COMPUTED})};

/* Each part must begin in the index where the last one ended. Given the plain condition, PostgreSQL
 * might walk the results of the whole site; and given the pair, SQLite begins at the first game.
 * It also takes the first bound on `seq` that it meets, so the index's own condition comes last. */
PastResults store_load_ladder_results(Store *store, int64_t tournament, int64_t after_seq,
                                      int limit) {
    PastResults results = {0};
    ROWS_COLLECT(
        rows_query(store, &PAST_RESULTS,
                   "SELECT {columns} FROM matches WHERE {sqlite: tournament = $1 AND seq > $2}"
                   "{postgresql: (tournament, seq) > ($1, $2) AND tournament <= $1}"
                   " AND tournament > 0 AND seq > 0 ORDER BY tournament, seq LIMIT $3",
                   ARGS(INT(tournament), INT(after_seq), INT(limit), INT(SIDE_X), INT(SIDE_O),
                        INT(CAUSE_CRASH), INT(CAUSE_ILLEGAL_MOVE))),
        &results);
    return results;
}

int store_load_last_x(Store *store, int64_t tournament, int one, int other) {
    return (int)sql_scalar(
        store,
        "SELECT x FROM last_sides WHERE tournament = $1 AND lower_seed = $2 AND higher_seed = $3",
        ARGS(INT(tournament), INT(MIN(one, other)), INT(MAX(one, other))), NO_ENTRANT);
}

void store_save_last_sides(Store *store, int64_t tournament, int x, int o) {
    sql_write(store,
              "INSERT INTO last_sides VALUES ($1, $2, $3, $4)"
              " ON CONFLICT (tournament, lower_seed, higher_seed) DO UPDATE SET x = $4",
              ARGS(INT(tournament), INT(MIN(x, o)), INT(MAX(x, o)), INT(x)));
}

void store_save_absentee(Store *store, const Absentee *absentee) {
    rows_write(store, &ABSENTEES, "{upsert}", absentee, NO_ARGS);
}

void store_remove_absentee(Store *store, int64_t tournament, PlayerKey player) {
    sql_write(store, "DELETE FROM absentees WHERE tournament = $1 AND player = $2",
              ARGS(INT(tournament), INT(player)));
    store_touch_tournament(store, tournament);
}

void store_remove_absentees(Store *store, int64_t tournament) {
    sql_write(store, "DELETE FROM absentees WHERE tournament = $1", ARGS(INT(tournament)));
}

Absentees store_load_absentees(Store *store, const Absentee *after, int limit) {
    Absentees absentees = {0};
    ROWS_COLLECT(rows_query(store, &ABSENTEES,
                            "SELECT {columns} FROM absentees WHERE (tournament, player) > ($1, $2)"
                            " ORDER BY tournament, player LIMIT $3",
                            ARGS(INT(after->tournament), INT(after->player), INT(limit))),
                 &absentees);
    return absentees;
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
