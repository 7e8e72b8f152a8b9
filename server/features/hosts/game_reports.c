#include "server/features/hosts/game_reports.h"

#include <inttypes.h>
#include <string.h>

#include "common/memory.h"
#include "db/gate.h"
#include "db/matches.h"
#include "server/features/submissions/programs.h"
#include "server/site/matches/saving.h"

/* A report whose answer was lost comes again, perhaps with further moves. */
static bool require_follows_on(Txn *txn, const MatchRecord *record, const GameReport *report) {
    const char *moves = record->moves;
    char stored[GAME_MOVE_TEXT_SIZE];
    bool follows = report->ply <= record->match.ply;
    for (int ply = 0; follows && match_next_move_text(&moves, stored); ply++) {
        int index = ply - report->ply;
        if (index >= 0 && index < report->count)
            follows = !strcmp(stored, report->moves[index].text);
    }
    bool has_failure = report->is_out_of_time || report->cause;
    return (follows && (!has_failure || report->ply + report->count >= record->match.ply)) ||
           problem_set(txn->problem, PROBLEM_STALE_PLY,
                       "The report does not follow on from the match, which is at ply %d.",
                       record->match.ply);
}

static bool require_unfinished(Txn *txn, const Match *match, const char *field) {
    return !match_is_over(match) ||
           problem_field(txn->problem, field, "The game was over at ply %d.", match->ply);
}

static bool add_move(Txn *txn, MatchRecord *record, const ReportedMove *reported,
                     MoveTiming *timing) {
    Match *match = &record->match;
    GameMove move;
    char reason[GAME_REASON_SIZE], text[GAME_MOVE_TEXT_SIZE];
    if (!require_unfinished(txn, match, "moves"))
        return false;
    if (!match->game->parse_move(&match->state, reported->text, &move, reason))
        return problem_set(txn->problem, PROBLEM_ILLEGAL_MOVE,
                           "The move at ply %d is not legal: %s.", match->ply, reason) ||
               problem_name_rule(txn->problem, game_name_rule(match->game, reason));
    int64_t began_ms = match->clock.started_ms, allowed_ms = match_deadline_ms(match) - began_ms;
    if (reported->think_ms > allowed_ms)
        return problem_field(txn->problem, "moves",
                             "The move at ply %d took %" PRId64 " ms, but its side had %" PRId64
                             " ms. Report a timeout in its place.",
                             match->ply, reported->think_ms, allowed_ms);
    match->game->format_move(move, text);
    match_record_add_move(record, text);
    *timing = (MoveTiming){programs_player_of(record, match_turn(match)), txn->now_at,
                           .think_ms = reported->think_ms};
    timing->clock_ms = match_play(match, move, began_ms + reported->think_ms, txn->now_ms);
    return true;
}

static bool add_failure(Txn *txn, MatchRecord *record, const GameReport *report) {
    Match *match = &record->match;
    if (!require_unfinished(txn, match, "failure"))
        return false;
    Side loser = match_turn(match);
    if (report->is_out_of_time) {
        clock_charge(&match->clock, loser, match_deadline_ms(match));
    } else {
        record->ended_by = programs_player_of(record, match_turn(match));
        record->resign_cause = report->cause;
        /* It is the program's own words, and those of a removed player are not to come back. */
        if (report->detail && *report->detail &&
            store_standing(txn->store, record->ended_by) != STANDING_REMOVED)
            record->note = memory_copy_text(report->detail);
    }
    match_finish(match, side_other(loser),
                 report->is_out_of_time ? MATCH_BY_TIMEOUT : MATCH_BY_RESIGNATION, txn->now_ms);
    return true;
}

Snapshot *game_report_add(Txn *txn, Snapshot *match, const GameReport *report) {
    if (!require_follows_on(txn, &match->record, report))
        return NULL;
    int first_new = match->record.match.ply - report->ply;
    bool has_failure = report->is_out_of_time || report->cause;
    if (first_new >= report->count && !has_failure)
        return match;
    Snapshot *after = snapshot_copy(match);
    MoveTiming timings[HOST_MOVES_AT_ONCE];
    bool is_sound = true;
    for (int i = first_new; is_sound && i < report->count; i++)
        is_sound = add_move(txn, &after->record, &report->moves[i], &timings[i - first_new]);
    if (is_sound && has_failure)
        is_sound = add_failure(txn, &after->record, report);
    if (is_sound)
        return saving_change(txn, match, after, first_new < report->count ? timings : NULL);
    shared_release(after);
    return NULL;
}
