#include "db/scores.h"

#include "db/columns.h"
#include "db/matches.h"
#include "db/outcome.h"

const Table SCORES = {"scores", COLUMNS({"player"}, {"game", COLUMN_TEXT}, PART(TALLY_GROUP, 0))};
const Table RIVALRIES = {"rivalries",
                         COLUMNS({"player"}, {"other"}, {"game", COLUMN_TEXT}, PART(TALLY_GROUP, 0),
                                 {"team_won"}, {"team_drawn"}, {"team_lost"})};

/* `times` is 1, or -1 to take it back. */
static void count_seat(Store *store, const MatchRecord *record, const Seat *seat, int64_t times) {
    const Match *match = &record->match;
    Outcome outcome = final_outcome(record, seat->side);
    SqlValue values[] = {INT(seat->player),
                         TEXT(match->game->word.id),
                         INT(outcome == OUTCOME_WON ? times : 0),
                         INT(outcome == OUTCOME_DRAWN ? times : 0),
                         INT(outcome == OUTCOME_LOST ? times : 0),
                         INT(0)};
    sql_write_one(store,
                  "INSERT INTO scores AS s (player, game, won, drawn, lost)"
                  " VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player, game) DO UPDATE"
                  " SET won = s.won + $3, drawn = s.drawn + $4, lost = s.lost + $5",
                  (SqlArguments){values, 5});
    for (int i = 0; i < match->seat_count; i++) {
        if (match->seats[i].side == seat->side)
            continue;
        values[5] = INT(match->seats[i].player);
        sql_write_one(store,
                      "INSERT INTO rivalries AS s (player, game, won, drawn, lost, other)"
                      " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (player, other, game) DO UPDATE"
                      " SET won = s.won + $3, drawn = s.drawn + $4, lost = s.lost + $5",
                      (SqlArguments){values, 6});
        if (match->seat_count > 2)
            sql_write_one(
                store,
                "UPDATE rivalries SET team_won = team_won + $3, team_drawn = team_drawn + $4,"
                " team_lost = team_lost + $5 WHERE player = $1 AND other = $6 AND game = $2",
                (SqlArguments){values, 6});
    }
}

static void count_seats(Store *store, const MatchRecord *record, int64_t times) {
    for (int i = 0; final_counts(record) && i < record->match.seat_count; i++)
        count_seat(store, record, &record->match.seats[i], times);
}

void store_count_result(Store *store, const MatchRecord *record) {
    count_seats(store, record, 1);
}

void store_recount_result(Store *store, const MatchRecord *before, const MatchRecord *after) {
    count_seats(store, before, -1);
    count_seats(store, after, 1);
}

void store_count_old_corrections(Store *store) {
    for (SqlRows rows = sql_query(store, "SELECT id FROM matches WHERE corrected_at > 0", NO_ARGS);
         sql_next(&rows);) {
        MatchRecord corrected;
        if (store_load_match(store, sql_text(&rows), &corrected) != LOAD_FOUND)
            continue;
        MatchRecord as_played = corrected;
        as_played.correction = (Correction){0};
        store_recount_result(store, &as_played, &corrected);
        match_record_free(&corrected);
    }
}

Tally store_load_score(Store *store, PlayerKey player, const Game *game) {
    Tally tally = {0};
    rows_first(rows_query(store, &SCORES,
                          "SELECT {columns} FROM scores WHERE player = $1 AND game = $2",
                          ARGS(INT(player), TEXT(game->word.id))),
               &tally);
    return tally;
}

Tally store_load_rivalry(Store *store, PlayerKey player, PlayerKey other, const Game *game,
                         bool with_teams) {
    Tally tally = {0};
    sql_integers(store,
                 "SELECT sum(won - $4 * team_won), sum(drawn - $4 * team_drawn),"
                 " sum(lost - $4 * team_lost) FROM rivalries"
                 " WHERE player = $1 AND other = $2 AND $3 IN (game, '')",
                 ARGS(INT(player), INT(other), TEXT(game ? game->word.id : ""), INT(!with_teams)),
                 INTO(&tally.won, &tally.drawn, &tally.lost));
    return tally;
}

static const Column MISMATCH_COLUMNS[] = {
    {"(SELECT name FROM players WHERE pk = player)", MEMBER(ScoreMismatch, player)},
    {"(SELECT name FROM players WHERE pk = other)", MEMBER(ScoreMismatch, other)},
    {"game", MEMBER(ScoreMismatch, game)},
    {"sum(won)", MEMBER(ScoreMismatch, excess.won)},
    {"sum(drawn)", MEMBER(ScoreMismatch, excess.drawn)},
    {"sum(lost)", MEMBER(ScoreMismatch, excess.lost)},
    {0},
};
static const Table MISMATCHES = {.columns = MISMATCH_COLUMNS};

void store_audit_scores(Store *store, void (*report)(void *context, const ScoreMismatch *),
                        void *context) {
    /* Each result counts -1, so that a stored total that is right cancels out. On purpose, this
     * shares no code with store_count_result. */
    SqlRows rows = rows_query(
        store, &MISMATCHES,
        "WITH endings AS (SELECT pk, game, x_places + o_places AS places,"
        "  CASE WHEN corrected_at > 0 THEN corrected_winner ELSE winner END AS winner,"
        "  CASE WHEN corrected_at > 0 THEN 'correction' ELSE reason END AS reason"
        "  FROM matches WHERE status = {MATCH_FINISHED} AND annulled_at = 0),"
        " results AS (SELECT s.match_pk, s.player, s.side, m.game, places,"
        "  CASE WHEN m.winner = s.side THEN -1 ELSE 0 END AS won,"
        "  CASE WHEN m.winner = {SIDE_NONE} AND m.reason <> 'forfeit' THEN -1 ELSE 0 END AS drawn,"
        "  CASE WHEN m.winner = 1 - s.side OR (m.winner = {SIDE_NONE} AND m.reason = 'forfeit')"
        "   THEN -1 ELSE 0 END AS lost"
        "  FROM endings m JOIN seats s ON s.match_pk = m.pk),"
        " ledger AS (SELECT player, 0 AS other, game, won, drawn, lost FROM results"
        "  UNION ALL SELECT r.player, o.player, r.game, won, drawn, lost FROM results r"
        "   JOIN seats o ON o.match_pk = r.match_pk AND o.side <> r.side"
        "  UNION ALL SELECT r.player, o.player, 'team ' || r.game, won, drawn, lost FROM results r"
        "   JOIN seats o ON o.match_pk = r.match_pk AND o.side <> r.side WHERE places > 2"
        "  UNION ALL SELECT player, other, 'team ' || game, team_won, team_drawn, team_lost"
        "   FROM rivalries WHERE team_won <> 0 OR team_drawn <> 0 OR team_lost <> 0"
        "  UNION ALL SELECT player, 0, game, won, drawn, lost FROM scores"
        "  UNION ALL SELECT player, other, game, won, drawn, lost FROM rivalries)"
        " SELECT {columns} FROM ledger GROUP BY player, other, game"
        " HAVING sum(won) <> 0 OR sum(drawn) <> 0 OR sum(lost) <> 0",
        NO_ARGS);
    for (ScoreMismatch mismatch; sql_next(&rows) && rows_read(&rows, &mismatch);)
        report(context, &mismatch);
}
