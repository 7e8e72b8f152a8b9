/* A game against somebody who is disqualified counts neither for nor against their opponent. Every
 * later rating rests on it, so a disqualification, or its lifting, has all games counted again.
 *
 * There may be a million, so a background job reads them. It takes a part at a time and then queues
 * again, so that other organisers' rounds are paired in between. The ladder runs on meanwhile, on
 * its old records. At the end the writer adds the few games that have finished since the last part,
 * and replaces all records in one transaction.
 *
 * Each record says whether its entrant is left out. So the stored records always follow from the
 * games and those marks, even while a recount is still owed. A further ruling raises the work's
 * stage, upon which the job in hand gives up. */
#include "server/features/tournaments/formats/ladder_records.h"

#include <stdlib.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"
#include "server/site/commit/jobs.h"

enum { GAMES_IN_A_PART = 2000, LEASE_MS = 30000, MAX_LEASE_MS = 600000 };

void ladder_count(const TournamentRecord *tournament, const PastResult *result,
                  LadderEntrant *const sides[2]) {
    bool both_left = result->is_forfeit && result->winner == SIDE_NONE;
    if (both_left && tournament->edition < EDITION_RECOUNTED)
        return;
    Match match = {.ply = result->both_have_moved ? MATCH_ABORT_PLIES : 0};
    match_finish(&match, result->winner, result->is_forfeit ? MATCH_BY_FORFEIT : "", 0);
    Climber after[] = {sides[SIDE_X]->record, sides[SIDE_O]->record};
    Climber *const records[] = {&after[SIDE_X], &after[SIDE_O]};
    if (result->seq > tournament->last_unbounded_seq)
        ladder_add_result(&match, records);
    else
        ladder_add_unbounded_result(&match, records);
    if (result->is_failure)
        after[side_other(result->winner)].failures++;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (!sides[side_other(side)]->is_left_out)
            sides[side]->record = after[side];
}

typedef struct {
    Job job;
    PoolJob part;
    TournamentRecord tournament;
    LadderEntrant *entrants; /* by seed, with room for late ones; NULL until the first part */
    int64_t counted_seq;
} Recount;

static bool is_still_wanted(Store *store, const Job *job) {
    Work work;
    return store_load_work(store, WORK_RECOUNT, job->subject, &work) && work.stage == job->stage;
}

static void start_from_nothing(Recount *recount, Store *store) {
    Entrants entrants = store_load_entrants(store, recount->job.subject);
    store_load_tournament(store, recount->job.subject, &recount->tournament);
    recount->entrants = memory_new(LADDER_MAX_ENTRANTS * sizeof(LadderEntrant));
    for (int seed = 0; seed < LADDER_MAX_ENTRANTS; seed++) {
        recount->entrants[seed].record = climber_new();
        recount->entrants[seed].is_left_out =
            seed < entrants.count && entrants.items[seed].disqualified;
    }
    free(entrants.items);
}

/* Returns whether there may be more. */
static bool count_part(Recount *recount, Store *store) {
    PastResults results = store_load_ladder_results(store, recount->job.subject,
                                                    recount->counted_seq, GAMES_IN_A_PART);
    for (const PastResult *result = results.items; result < results.items + results.count;
         result++) {
        ladder_count(&recount->tournament, result,
                     (LadderEntrant *const[]){&recount->entrants[result->entrants[SIDE_X]],
                                              &recount->entrants[result->entrants[SIDE_O]]});
        recount->counted_seq = result->seq;
    }
    free(results.items);
    return results.count == GAMES_IN_A_PART;
}

static void queue_part(Job *job) {
    if (job->site->halting || !pool_submit(job->pool, &((Recount *)job)->part, job->owner))
        jobs_end(job, false);
}

static void run_part(PoolJob *part, void *store) {
    Recount *recount = CONTAINER_OF(part, Recount, part);
    store_begin(store);
    bool is_wanted = is_still_wanted(store, &recount->job);
    if (is_wanted && !recount->entrants)
        start_from_nothing(recount, store);
    bool has_more = is_wanted && count_part(recount, store);
    bool is_sound = store_end(store);
    if (!is_sound)
        log_line("the games of ladder number %lld cannot be read", (long long)recount->job.subject);
    if (is_sound && has_more)
        queue_part(&recount->job);
    else
        jobs_end(&recount->job, is_sound && is_wanted);
}

/* False if that changes nothing. Whom the entrant has met, and on which sides, stays as it is. */
static bool take_over(LadderEntrant *stored, const LadderEntrant *counted) {
    Climber *record = &stored->record;
    const Climber *fresh = &counted->record;
    bool differs = stored->is_left_out != counted->is_left_out ||
                   record->rating.rating != fresh->rating.rating ||
                   record->rating.deviation != fresh->rating.deviation ||
                   record->won != fresh->won || record->drawn != fresh->drawn ||
                   record->lost != fresh->lost || record->failures != fresh->failures;
    stored->is_left_out = counted->is_left_out;
    record->rating = fresh->rating;
    record->won = fresh->won;
    record->drawn = fresh->drawn;
    record->lost = fresh->lost;
    record->failures = fresh->failures;
    return differs;
}

static void write_records(Job *job, Txn *txn) {
    Recount *recount = (Recount *)job;
    TournamentRecord tournament;
    if (!is_still_wanted(txn->store, job) ||
        !store_load_tournament(txn->store, job->subject, &tournament))
        return;
    /* On a copy, since a write is run again if its batch is, and may then find other games. */
    Recount final = *recount;
    size_t size = LADDER_MAX_ENTRANTS * sizeof(LadderEntrant);
    final.entrants = memcpy(memory_new(size), recount->entrants, size);
    while (count_part(&final, txn->store))
        continue;
    LadderEntrants stored = store_load_ladder_entrants(txn->store, tournament.key);
    for (int seed = 0; seed < stored.count && seed < LADDER_MAX_ENTRANTS; seed++)
        if (take_over(&stored.items[seed], &final.entrants[seed]))
            store_save_ladder_entrant(txn->store, tournament.key, &stored.items[seed]);
    free(stored.items);
    free(final.entrants);
    store_touch_tournament(txn->store, tournament.key);
    features_tell(txn, (Event){EVENT_TOURNAMENT_REVISED, .tournament = &tournament});
}

static void free_recount(Job *job) {
    free(((Recount *)job)->entrants);
    free(job);
}

void ladder_ask_for_recount(Txn *txn, const TournamentRecord *tournament) {
    due_save_work(txn, &(Work){WORK_RECOUNT, tournament->key, .stage = tournament->version,
                               .due_ms = txn->now_ms});
}

bool ladder_recount(Txn *txn, Work *work) {
    static const JobKind RECOUNT = {WORK_RECOUNT, LANE_OTHER, .write = write_records,
                                    .free = free_recount, .begin = queue_part};
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, work->subject, &tournament))
        return false;
    Recount *recount = memory_new(sizeof *recount);
    recount->job = (Job){&RECOUNT,
                         work->subject,
                         work->stage,
                         txn->site->job_readers,
                         (uint64_t)tournament.organiser.key,
                         LEASE_MS,
                         MAX_LEASE_MS};
    recount->part.work = run_part;
    jobs_lease(txn, &recount->job, work);
    return true;
}
