#include "server/features/tournaments/status.h"

#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"

bool tournament_require_not_over(const TournamentRecord *tournament, Problem *problem) {
    return tournament->status <= TOURNAMENT_RUNNING ||
           problem_set(problem, PROBLEM_TOURNAMENT_OVER, "This tournament %s.",
                       tournament->status == TOURNAMENT_FINISHED ? "has finished"
                                                                 : "was cancelled");
}

bool tournament_is_being_paired(Store *store, const TournamentRecord *tournament) {
    return store_load_work(store, WORK_PAIRING, tournament->key, &(Work){0});
}

/* Only while the step that it missed is still to be taken, or its round is still under way. */
static bool is_still_overdue(Txn *txn, const TournamentRecord *tournament) {
    if (tournament->hosted || !format_of(tournament)->pace->pairs_the_absent)
        return false;
    int64_t step_at = tournament_next_step_at(tournament);
    return step_at ? step_at <= txn->now_at
                   : tournament->status == TOURNAMENT_RUNNING &&
                         store_has_pairing_under_way(txn->store, tournament->key);
}

static bool has_new_date(Store *store, const TournamentRecord *tournament) {
    TournamentRecord stored;
    int64_t step_at = tournament_next_step_at(tournament);
    return step_at && (!store_load_tournament(store, tournament->key, &stored) ||
                       tournament_next_step_at(&stored) != step_at);
}

void tournament_save(Txn *txn, TournamentRecord *tournament) {
    if (tournament->status > TOURNAMENT_RUNNING) {
        tournament->next_round_at = tournament->held_round_at = tournament->date_due = 0;
        tournament->paused = false;
        store_remove_absentees(txn->store, tournament->key);
    }
    tournament->overdue = tournament->overdue && is_still_overdue(txn, tournament);
    bool is_scheduled = has_new_date(txn->store, tournament);
    store_save_tournament(txn->store, tournament);
    if (is_scheduled)
        features_tell(txn, (Event){EVENT_ROUND_SCHEDULED, .tournament = tournament});
    if (tournament->date_due)
        txn_expect_timer(txn, TIMER_BY_DATE, tournament->date_due);
    if (tournament->next_round_at)
        txn_expect_timer(txn, TIMER_BY_DATE, tournament->next_round_at);
}

void tournament_finish(Txn *txn, TournamentRecord *tournament) {
    tournament->status = TOURNAMENT_FINISHED;
    tournament->finished_at = txn->now_at;
    tournament_save(txn, tournament);
    features_tell(txn, (Event){EVENT_TOURNAMENT_ENDED, .tournament = tournament});
}

void tournament_cancel(Txn *txn, TournamentRecord *tournament, CancelReason reason, PlayerKey by) {
    if (tournament->status == TOURNAMENT_CANCELLED ||
        !tournament_require_not_over(tournament, txn->problem))
        return;
    tournament->status = TOURNAMENT_CANCELLED;
    tournament->cancel_reason = reason;
    tournament->finished_at = txn->now_at;
    tournament_save(txn, tournament);
    store_ask_for_endings(txn->store, tournament->key, NO_ENTRANT);
    due_save_work(txn, &(Work){WORK_GAMES, tournament->key,
                               .player = by == TOURNAMENT_ADMIN ? 0 : by, .due_ms = txn->now_ms});
    features_tell(txn, (Event){EVENT_TOURNAMENT_ENDED, .tournament = tournament});
}
