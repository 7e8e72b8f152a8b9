#include "server/features/tournaments/rounds.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/features/tournaments/byes.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"
#include "server/site/commit/jobs.h"

enum {
    MOST_INLINE_RESULTS = 1024, /* entrants times rounds; reading them takes about a millisecond */
    LEASE_MS = 10000,
    MAX_LEASE_MS = 60000,
};

/* The next round goes through the timer even without a delay, which runs later in this same
 * transaction. So rounds that are all forfeits do not nest. */
static void end_round_if_over(Txn *txn, TournamentRecord *tournament) {
    if (store_has_pairing_under_way(txn->store, tournament->key))
        return;
    if (tournament->round == tournament->rounds) {
        tournament_finish(txn, tournament);
        return;
    }
    int64_t due_at = txn->now_at + tournament->round_delay_ms;
    if (tournament->paused)
        tournament->held_round_at = due_at;
    else
        tournament->next_round_at = due_at;
    tournament_save(txn, tournament);
}

/* A pause holds back only a round that is not yet being paired. It never brings one forward, since
 * the entrants have been told when to come. */
static void follow_pause(Txn *txn, TournamentRecord *tournament) {
    int64_t due_at = MAX(tournament->next_round_at, tournament->held_round_at);
    tournament->next_round_at = tournament->held_round_at = 0;
    if (tournament->paused)
        tournament->held_round_at = due_at;
    else if (!store_has_pairing_under_way(txn->store, tournament->key) &&
             !tournament_is_being_paired(txn->store, tournament))
        tournament->next_round_at = MAX(due_at, txn->now_at);
    tournament_save(txn, tournament);
}

/* A round on its way from the past results to its pairings. */
typedef struct {
    Job job; /* of a tournament, whose stage is the round before */
    Pairing *pairings;
    int count;
} Draw;

static void pair(Draw *draw, const Crosstable *crosstable, const bool *sits_out) {
    draw->pairings = memory_new((size_t)crosstable->entrants.count * sizeof(Pairing));
    Tournament value = crosstable->value;
    value.sits_out = sits_out;
    bool *is_away = memory_new((size_t)value.entrant_count);
    for (int i = 0; i < value.entrant_count; i++)
        is_away[i] = !entrant_can_play(&crosstable->entrants.items[i]);
    if (format_of(&crosstable->record)->passes_over_the_suspended)
        value.withdrawn = is_away;
    draw->count = tournament_pair(&value, crosstable->record.round + 1, draw->pairings);
    free(is_away);
}

/* A job may come late or twice, so this is false unless `last_round` is still the last paired. */
static bool load_if_due(Store *store, int64_t key, int64_t last_round,
                        TournamentRecord *tournament) {
    return store_load_tournament(store, key, tournament) &&
           tournament->status == TOURNAMENT_RUNNING && tournament->round == last_round;
}

static bool pair_apart(Job *job, void *store) {
    Draw *draw = (Draw *)job;
    TournamentRecord tournament;
    Crosstable crosstable = {0};
    store_begin(store);
    bool is_due = load_if_due(store, job->subject, job->stage, &tournament);
    bool is_sound = !is_due || store_load_crosstable(store, &tournament, ALL_ROUNDS, &crosstable);
    bool *sits_out = is_due ? byes_load_for_next_round(store, &crosstable) : NULL;
    is_sound &= store_end(store);
    if (!is_sound)
        log_line("the pairings of tournament number %lld cannot be read", (long long)job->subject);
    else if (is_due)
        pair(draw, &crosstable, sits_out);
    free(sits_out);
    crosstable_free(&crosstable);
    return is_sound && (!is_due || draw->count > 0);
}

static void write_round(Job *job, Txn *txn) {
    const Draw *draw = (Draw *)job;
    TournamentRecord tournament;
    if (draw->count <= 0 || !load_if_due(txn->store, job->subject, job->stage, &tournament))
        return;
    tournament.round++;
    tournament.round_began_at = txn->now_at;
    tournament_save(txn, &tournament);
    for (int board = 0; board < draw->count; board++)
        store_add_pairing(txn->store, tournament.key, board, &draw->pairings[board]);
    byes_follow_pairing(txn, &tournament, &(Pairings){draw->pairings, draw->count});
    due_add_work(txn, WORK_GAMES, tournament.key);
    features_tell(txn, (Event){EVENT_ROUND_BEGAN, .tournament = &tournament});
    end_round_if_over(txn, &tournament); /* it may be all byes */
}

static void free_draw(Job *job) {
    free(((Draw *)job)->pairings);
    free(job);
}

static Draw *new_draw(const Txn *txn, const TournamentRecord *tournament) {
    static const JobKind PAIRING = {WORK_PAIRING, LANE_OTHER, pair_apart, write_round, free_draw};
    Draw *draw = memory_new(sizeof *draw);
    draw->job = (Job){&PAIRING,
                      tournament->key,
                      tournament->round,
                      txn->site->job_readers,
                      (uint64_t)tournament->organiser.key,
                      LEASE_MS,
                      MAX_LEASE_MS};
    return draw;
}

/* False if it is left to a job: because it is slow, or because it failed and must be tried again.
 */
static bool pair_inline(Txn *txn, const TournamentRecord *tournament) {
    int count = store_count_entrants(txn->store, tournament->key, true);
    int largest = format_of(tournament)->largest_quick_field;
    bool is_slow = count * tournament->round > MOST_INLINE_RESULTS ||
                   (largest && count > largest && tournament->round > 0);
    if (is_slow && txn->site->job_readers)
        return false;
    Draw *draw = new_draw(txn, tournament);
    Crosstable crosstable;
    if (store_load_crosstable(txn->store, tournament, ALL_ROUNDS, &crosstable)) {
        bool *sits_out = byes_load_for_next_round(txn->store, &crosstable);
        pair(draw, &crosstable, sits_out);
        free(sits_out);
    }
    bool is_paired = draw->count > 0;
    write_round(&draw->job, txn);
    crosstable_free(&crosstable);
    free_draw(&draw->job);
    return is_paired;
}

/* Those who only sit this round out are still there. */
static bool finish_if_too_few(Txn *txn, TournamentRecord *tournament) {
    int left = store_count_able_entrants(txn->store, tournament->key);
    if (left && left >= format_of(tournament)->fewest_for_a_round)
        return false;
    tournament_finish(txn, tournament);
    return true;
}

void rounds_begin_next(Txn *txn, TournamentRecord *tournament) {
    if (finish_if_too_few(txn, tournament))
        return;
    tournament->next_round_at = 0;
    tournament_save(txn, tournament);
    if (!pair_inline(txn, tournament))
        jobs_start(txn, &new_draw(txn, tournament)->job);
}

bool rounds_pair_again(Txn *txn, Work *work) {
    TournamentRecord tournament;
    if (!load_if_due(txn->store, work->subject, work->round, &tournament) ||
        finish_if_too_few(txn, &tournament))
        return false;
    jobs_lease(txn, &new_draw(txn, &tournament)->job, work);
    return true;
}

static void run_timer(Txn *txn, const Due *timer) {
    TournamentRecord tournament;
    if (store_load_tournament(txn->store, timer->subject, &tournament))
        rounds_begin_next(txn, &tournament);
}

int64_t rounds_run_due(Txn *txn) {
    static const Schedule ROUNDS = {"the list of rounds", "the next round of tournament",
                                    store_list_round_timers, run_timer};
    /* A doubted date must not stall an event that is under way, and what fell due in the gap before
     * it is overdue by now. But beside other servers the rounds are better left to them. */
    bool is_alone = txn->others_settled_ms == INT64_MAX;
    return due_run(txn, &ROUNDS, is_alone ? txn->now_at : txn->sure_at);
}

const Pace ROUND_BY_ROUND = {
    .start = rounds_begin_next,
    .follow_pause = follow_pause,
    .move_on = end_round_if_over,
    .pairs_the_absent = true,
    .shows_whole_rounds = true,
};
