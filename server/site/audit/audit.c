#include "server/site/audit/audit.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/match_lists.h"
#include "db/matches.h"
#include "db/schema.h"
#include "db/scores.h"
#include "server/site/feature.h"

enum { MATCHES_AT_ONCE = 1024 };

void audit_report(Audit *audit, const char *format, ...) {
    char text[640];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    audit->mismatches++;
    printf("mismatch: %s\n", text);
}

/* Each of these returns what is wrong, or NULL. */

static const char *fault_in_outside_ending(const MatchRecord *record) {
    const Match *match = &record->match;
    Side expected = match->winner;
    if (match_ended_by(match, MATCH_BY_RESIGNATION))
        expected = side_other(match_side_of(match, record->ended_by));
    else if (match_ended_by(match, MATCH_BY_TIMEOUT))
        expected = side_other((Side)(match->ply % 2));
    else if (match_ended_by(match, MATCH_BY_AGREEMENT))
        expected = SIDE_NONE;
    else if (!match_ended_by(match, MATCH_BY_FORFEIT) &&
             !match_ended_by(match, MATCH_BY_ADJUDICATION))
        return "its moves do not end the game as its result says";
    return match->winner == expected ? NULL : "its winner does not go with the way it ended";
}

static const char *fault_in_result(const MatchRecord *record) {
    const Match *match = &record->match;
    GameResult replayed = match->game->result(&match->state);
    bool finished = match->status == MATCH_FINISHED;
    if (finished != (record->seq > 0) || match_is_over(match) != (record->finished_at > 0))
        return "its status does not go with its end";
    if (replayed.reason && !match_own_plies(match))
        return "its opening ends the game";
    if (record->correction.at && (!finished || !record->tournament))
        return "it is corrected, but is no finished game of a tournament";
    if (record->annulment.at && !finished)
        return "it is annulled, but has no result";
    if (record->resign_cause && !match_ended_by(match, MATCH_BY_RESIGNATION))
        return "it has a cause of resigning, but nobody resigned";
    if (replayed.reason)
        return finished && match_ended_by(match, replayed.reason) &&
                       match->winner == replayed.winner
                   ? NULL
                   : "its moves give another result";
    if (finished)
        return fault_in_outside_ending(record);
    return *match->reason || match->winner != SIDE_NONE ? "it has a result, but is not finished"
                                                        : NULL;
}

static const char *fault_in_seats(const MatchRecord *record) {
    const Match *match = &record->match;
    int empty = match->places[SIDE_X] + match->places[SIDE_O];
    for (int i = 0; i < match->seat_count; i++)
        empty -= match->seats[i].taken;
    bool started = match_own_plies(match) > 0 || match->status == MATCH_ACTIVE ||
                   match->status == MATCH_FINISHED;
    if (started ? empty > 0 || match->status == MATCH_WAITING
                : match_awaits_start(match) && match_side_of(match, match->starter) == SIDE_NONE)
        return "its seats do not go with its status";
    /* A hosted match has its host's lease instead. */
    bool will_end = match_is_over(match) || record->timer || match->is_hosted;
    return will_end ? NULL : "it is unfinished, but has no deadline";
}

static const char *fault_in_movers(Store *store, const MatchRecord *record) {
    MoveTiming *timings = store_load_timings(store, record);
    const char *fault = timings ? NULL : "not every move has its time";
    for (int ply = record->match.opening_plies; !fault && ply < record->match.ply; ply++)
        if (match_side_of(&record->match, timings[ply].player) != (Side)(ply % 2))
            fault = "a move was made by somebody who is not on that side";
    free(timings);
    return fault;
}

static void audit_match(Audit *audit, const char *id) {
    MatchRecord record;
    const char *fault = "its settings, seats or moves break the rules";
    if (store_load_match(audit->store, id, &record) == LOAD_FOUND) {
        fault = fault_in_result(&record);
        fault = fault ? fault : fault_in_seats(&record);
        fault = fault ? fault : fault_in_movers(audit->store, &record);
        audit->moves += record.match.ply;
        match_record_free(&record);
    }
    audit->matches++;
    if (fault && !store_failed(audit->store))
        audit_report(audit, "match %s: %s", id, fault);
}

static void report_score(void *audit, const ScoreMismatch *score) {
    audit_report(audit,
                 "the %s score of %s%s%s is off by %+" PRId64 " won, %+" PRId64 " drawn, %+" PRId64
                 " lost",
                 score->game, score->player, *score->other ? " against " : "", score->other,
                 score->excess.won, score->excess.drawn, score->excess.lost);
}

static void report_damage(void *audit, const char *damage) {
    audit_report(audit, "%s", damage);
}

bool audit_run(Audit *audit) {
    store_begin(audit->store);
    store_check_integrity(audit->store, report_damage, audit);
    MatchList list = {0};
    do {
        int64_t last_key = list.count ? list.items[list.count - 1].key : 0;
        list.count = 0;
        store_list_all_matches(audit->store, last_key, MATCHES_AT_ONCE, &list);
        for (size_t i = 0; i < list.count; i++)
            audit_match(audit, list.items[i].id);
    } while (list.count);
    free(list.items);
    store_audit_scores(audit->store, report_score, audit);
    EACH_FEATURE_WITH (audit, feature)
        feature->audit(audit);
    return store_end(audit->store);
}
