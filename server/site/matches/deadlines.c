#include "server/site/matches/deadlines.h"

#include "db/match_lists.h"
#include "db/matches.h"
#include "server/site/commit/damage.h"
#include "server/site/commit/due.h"
#include "server/site/matches/saving.h"
#include "server/site/matches/schedule.h"

Snapshot *deadlines_load_and_flag(Txn *txn, const char *id) {
    Snapshot *before = txn_match_unchecked(txn, id);
    const Match *match = before ? &before->record.match : NULL;
    if (!match || !match_clock_runs(match) || txn->arrived_ms < match_deadline_ms(match))
        return before;
    if (txn->settled_ms < match_deadline_ms(match) &&
        txn_settled_ms(txn) < match_deadline_ms(match)) {
        txn_postpone(txn);
        return NULL;
    }
    Snapshot *after = snapshot_copy(before);
    schedule_look_for_second(txn, &after->record);
    match_time_out(&after->record.match, after->record.second_showed_up);
    return saving_change(txn, before, after, NULL);
}

Snapshot *deadlines_load_by_key(Txn *txn, int64_t key) {
    char id[RECORD_ID_SIZE];
    Problem *problem = txn->problem, unheard = {0};
    txn->problem = &unheard;
    Snapshot *match =
        store_find_match_id(txn->store, key, id) ? deadlines_load_and_flag(txn, id) : NULL;
    txn->problem = problem;
    return match;
}

/* Before both have moved it is only aborted, which costs nobody anything. */
static bool is_about_to_be_lost(const Txn *txn, const MatchRecord *record) {
    return match_own_plies(&record->match) >= MATCH_ABORT_PLIES && record->expires_at &&
           record->expires_at <= txn->sure_at;
}

/* The computer has a side to itself. */
static bool is_computers_turn(const MatchRecord *record) {
    for (int i = 0; i < record->person_count; i++)
        if (record->people[i].computer_level &&
            match_may_move(&record->match, record->people[i].key))
            return true;
    return false;
}

/* Once both have moved, walking away is a loss like any other. But if the computer has not moved,
 * the server is at fault, and that is no result. */
static void expire(const Txn *txn, MatchRecord *record) {
    Match *match = &record->match;
    if (match_own_plies(match) >= MATCH_ABORT_PLIES && !is_computers_turn(record)) {
        match_finish(match, side_other(match_turn(match)), MATCH_BY_TIMEOUT, txn->now_ms);
    } else {
        record->abort_reason = ABORT_EXPIRED;
        match_abort(match, txn->now_ms);
    }
}

static void run_timer(Txn *txn, const Due *timer) {
    Snapshot *before = deadlines_load_by_key(txn, timer->subject);
    if (!before && !store_failed(txn->store))
        damage_set_aside(txn->site, txn->subject, "a match breaks the rules");
    if (!before || match_is_over(&before->record.match))
        return;
    Snapshot *after = snapshot_copy(before);
    MatchRecord *record = &after->record;
    Seeking seeking = schedule_seeking(record);
    if (seeking.match)
        record->expires_at = schedule_watched_expiry(txn, &seeking);
    else if (is_about_to_be_lost(txn, record))
        record->expires_at = schedule_idle_expiry(txn, record);
    if (record->expires_at && record->expires_at <= txn->sure_at) {
        expire(txn, record);
        saving_change(txn, before, after, NULL);
    } else {
        schedule_look_for_second(txn, record);
        record->timer_due = schedule_next_look(txn, record);
        saving_quietly(txn, before, after);
    }
}

static DueList list_flags(Store *store, size_t limit) {
    return store_list_match_timers(store, TIMER_BY_PLAY_CLOCK, limit);
}

static DueList list_expiries(Store *store, size_t limit) {
    return store_list_match_timers(store, TIMER_BY_DATE, limit);
}

static const char TIMER_NAME[] = "the timer of match";

int64_t deadlines_run_flags(Txn *txn) {
    static const Schedule FLAGS = {"the list of flags", TIMER_NAME, list_flags, run_timer};
    return due_run(txn, &FLAGS, txn->arrived_ms);
}

int64_t deadlines_run_expiries(Txn *txn) {
    static const Schedule EXPIRIES = {"the list of expiries", TIMER_NAME, list_expiries, run_timer};
    return due_run(txn, &EXPIRIES, txn->sure_at);
}
