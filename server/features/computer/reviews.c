#include "server/features/computer/reviews.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/features/computer/computer.h"
#include "server/features/computer/store.h"
#include "server/site/commit/jobs.h"
#include "server/site/matches/deadlines.h"

enum {
    /* Of the thread's own time, so that a busy machine makes a review later but no worse. */
    MOVE_US = 50000,
    MATCH_US = 10000000,
    /* For a position that is known to be won, if its own search has not found the way. */
    SECOND_LOOK_US = 500000,
    MOST_SECOND_LOOKS = 6,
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

static void search(Reviewing *reviewing, Engine *engine, const Match *position, int64_t time_us,
                   EngineAnalysis *analysis) {
    reviewing->until_us = now_read_us(CLOCK_THREAD_CPUTIME_ID) + time_us;
    engine_analyse(engine, position->game, &position->state,
                   &(EngineTerms){time_is_up, reviewing, .turn = (Side)(position->ply % 2)},
                   analysis);
}

/* Whether the searches so far prove a win for the side that is to move at this ply. */
static bool is_known_to_be_won(const SearchedMove *moves, int ply) {
    return (ply >= 1 && verdict_value_played(&moves[ply - 1]) == 0) ||
           (ply >= 2 && verdict_value_played(&moves[ply - 2]) == 1);
}

static bool work_out(Job *job, void *engine) {
    Reviewing *reviewing = (Reviewing *)job;
    const MatchRecord *record = &reviewing->match->record;
    int plies = record->match.ply, second_looks = 0;
    SearchedMove *searched = memory_new((size_t)plies * sizeof *searched);
    Match position = record->match;
    match_rewind(&position);
    char move[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    for (const char *moves = record->moves;
         !job->site->halting && match_next_move_text(&moves, move);) {
        SearchedMove *next = &searched[position.ply];
        search(reviewing, engine, &position, MIN(MOVE_US, MATCH_US / plies), &next->analysis);
        if (next->analysis.candidates[0].value < 1 && is_known_to_be_won(searched, position.ply) &&
            second_looks++ < MOST_SECOND_LOOKS)
            search(reviewing, engine, &position, SECOND_LOOK_US, &next->analysis);
        match_replay_move(&position, move, reason);
        next->played = position.last_move;
    }
    bool is_whole = !job->site->halting;
    if (is_whole)
        reviewing->review = verdicts_judge(position.game, searched, plies);
    free(searched);
    return is_whole;
}

static void write_review(Job *job, Txn *txn) {
    store_save_review(txn->store, job->subject, &((Reviewing *)job)->review);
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

Review review_load(Store *store, const MatchRecord *record) {
    Review review = store_load_review(store, record->key);
    if (review.count != record->match.ply || verdicts_carry_proofs(&review, record->moves))
        return review;
    free(review.items);
    return (Review){0};
}

void review_ask(Txn *txn, Snapshot *match, PlayerKey asker) {
    Review review = review_load(txn->store, &match->record);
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
