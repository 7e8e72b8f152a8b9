#include "server/features/computer/reviews.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/features/computer/computer.h"
#include "server/features/computer/store.h"
#include "server/features/computer/view.h"
#include "server/site/commit/jobs.h"
#include "server/site/matches/deadlines.h"

enum {
    /* Of the thread's own time, so that a busy machine makes a review later but no worse. */
    MOVE_US = 50000,
    MATCH_US = 10000000,
    LEASE_MS = 30000,
    MAX_LEASE_MS = 600000,
};

typedef struct {
    Job job;
    Snapshot *match;
    Review review;
    int64_t until_us;
} Reviewing;

static bool time_is_up(void *context) {
    const Reviewing *reviewing = context;
    return reviewing->job.site->halting ||
           now_read_us(CLOCK_THREAD_CPUTIME_ID) >= reviewing->until_us;
}

static int scaled(double value) {
    return (int)lround(analysis_shown_value(value) * VERDICT_SCALE);
}

/* Both values come from one search. A move as good as the best is the best. */
static Verdict judge(const Game *game, const EngineAnalysis *analysis, GameMove played) {
    const EngineCandidate *best = analysis->candidates, *chosen = best;
    while (chosen < best + analysis->count - 1 && chosen->move != played)
        chosen++;
    Verdict verdict = {scaled(chosen->value), scaled(best->value)};
    game->format_move(verdict.value == verdict.best_value ? played : best->move, verdict.best_move);
    return verdict;
}

static bool work_out(Job *job, void *engine) {
    Reviewing *reviewing = (Reviewing *)job;
    const MatchRecord *record = &reviewing->match->record;
    Review *review = &reviewing->review;
    review->items = memory_new((size_t)record->match.ply * sizeof(Verdict));
    Match position = record->match;
    match_rewind(&position);
    char move[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    for (const char *moves = record->moves;
         !job->site->halting && match_next_move_text(&moves, move);) {
        EngineAnalysis analysis;
        reviewing->until_us =
            now_read_us(CLOCK_THREAD_CPUTIME_ID) + MIN(MOVE_US, MATCH_US / record->match.ply);
        engine_analyse(engine, position.game, &position.state,
                       &(EngineTerms){time_is_up, reviewing, .turn = (Side)(position.ply % 2)},
                       &analysis);
        match_replay_move(&position, move, reason);
        review->items[review->count++] = judge(position.game, &analysis, position.last_move);
    }
    return !job->site->halting;
}

static void write_review(Job *job, Txn *txn) {
    store_add_review(txn->store, job->subject, &((Reviewing *)job)->review);
}

static void free_reviewing(Job *job) {
    Reviewing *reviewing = (Reviewing *)job;
    shared_release(reviewing->match);
    free(reviewing->review.items);
    free(reviewing);
}

static Job *new_job(Snapshot *match, PlayerKey asker) {
    static const JobKind REVIEW = {WORK_REVIEW, LANE_OTHER, work_out, write_review, free_reviewing};
    Reviewing *reviewing = memory_new(sizeof *reviewing);
    *reviewing = (Reviewing){{&REVIEW, match->record.key, asker, computer_reviewers(),
                              (uint64_t)asker, LEASE_MS, MAX_LEASE_MS},
                             shared_hold(match)};
    return &reviewing->job;
}

bool review_is_under_way(Store *store, int64_t match) {
    return store_load_work(store, WORK_REVIEW, match, &(Work){0});
}

void review_ask(Txn *txn, Snapshot *match, PlayerKey asker) {
    Review review = store_load_review(txn->store, match->record.key);
    if (!review.items && !review_is_under_way(txn->store, match->record.key))
        jobs_start(txn, new_job(match, asker));
    free(review.items);
}

bool review_again(Txn *txn, Work *work) {
    Snapshot *match = deadlines_load_by_key(txn, work->subject);
    if (match)
        jobs_lease(txn, new_job(match, work->player), work);
    return match;
}
