/* Who won. Scores, head-to-heads, standings, exports and sync all ask here, so that they agree.
 *
 * A match's own result never changes, and is what moved the ratings. An organiser's correction
 * takes its place everywhere else.
 *
 * A match that a moderator has annulled has no winner, and counts in no score, whatever correction
 * comes before or after. Only its tournament's own table goes on counting it. Later rounds and
 * events rest on that table, so it is for the organiser to correct. */
#ifndef MORPION_DB_OUTCOME_H
#define MORPION_DB_OUTCOME_H

#include "db/records.h"

/* As played or corrected, which is what a tournament's table counts. SIDE_NONE for a draw, when
 * both sides lost, and when there is no result. */
static inline Side ruled_winner(const MatchRecord *record) {
    if (record->match.status != MATCH_FINISHED)
        return SIDE_NONE;
    return record->correction.at ? record->correction.winner : record->match.winner;
}

/* The same, but SIDE_NONE once it is annulled. */
static inline Side final_winner(const MatchRecord *record) {
    return record->annulment.at ? SIDE_NONE : ruled_winner(record);
}

/* Whether it adds to scores and head-to-heads. */
static inline bool final_counts(const MatchRecord *record) {
    return record->match.status == MATCH_FINISHED && !record->annulment.at;
}

/* A corrected game counts as played. */
static inline bool final_is_forfeit(const MatchRecord *record) {
    return !record->correction.at && match_ended_by(&record->match, MATCH_BY_FORFEIT);
}

/* Whether the loser's program crashed or played illegally. To give no answer is only to be slow, as
 * on a clock. A correction that takes the loss away excuses it. */
static inline bool final_is_failure(const MatchRecord *record) {
    return (record->resign_cause == CAUSE_CRASH || record->resign_cause == CAUSE_ILLEGAL_MOVE) &&
           ruled_winner(record) == record->match.winner;
}

/* For a match that counts. */
static inline Outcome final_outcome(const MatchRecord *record, Side side) {
    Side winner = final_winner(record);
    if (winner == SIDE_NONE)
        return final_is_forfeit(record) ? OUTCOME_LOST : OUTCOME_DRAWN;
    return winner == side ? OUTCOME_WON : OUTCOME_LOST;
}

#endif
