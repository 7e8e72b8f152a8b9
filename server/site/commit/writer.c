#include "server/site/commit/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/site/commit/peers.h"
#include "server/site/computer/computer.h"
#include "server/site/matches/deadlines.h"
#include "server/site/players/look_alikes.h"
#include "server/site/state/reading.h"

enum {
    MAX_QUEUED_JOBS = 8192,
    MAX_BATCH = 256,
    /* A move that arrived in time has this long to reach the queue before the flag falls. */
    FLAG_GRACE_MS = 5,
    SHARED_FLAG_GRACE_MS = 20, /* there, it may be in another server's queue */
    RETRY_MS = 250,
    LONGEST_SLEEP_MS = 1000, /* so that a jump of the date is noticed */
    SHORTEST_HEARTBEAT_MS = 250,
    LONGEST_HEARTBEAT_MS = 10000,
    PROOF_LIFE_MS = 1000,
};

struct Writer {
    Site *site;
    Store *store;
    Peers *peers; /* NULL unless the store is shared */
    int64_t grace_ms;
    pthread_t thread;
    bool started;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    TaskQueue queue;
    bool stopping, nudged;

    _Atomic int64_t proven_until_ms; /* on the machine's steady clock, as is the next */
    /* The thread's own. */
    int64_t retry_ms; /* 0 unless the last write failed */
    int64_t saved_ms; /* what the play clock would go back to after a crash */
    int64_t timer_due[TIMER_KIND_COUNT];
    bool computer_is_behind; /* it may not know of all its turns */
};

typedef struct {
    TaskQueue jobs;
    int64_t settled_ms; /* every move that arrived before this is in this batch or an earlier one */
    bool may_write, last;
} Batch;

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static bool clocks_run(const int64_t timer_due[TIMER_KIND_COUNT]) {
    return timer_due[TIMER_BY_PLAY_CLOCK] != INT64_MAX;
}

/* A crash refunds the time since the play clock was last saved. That matters little when the
 * nearest deadline is days away, and the disk can rest. */
static int64_t heartbeat_due_ms(const Writer *writer) {
    if (!clocks_run(writer->timer_due))
        return INT64_MAX;
    int64_t pause_ms = (writer->timer_due[TIMER_BY_PLAY_CLOCK] - writer->saved_ms) / 200;
    return writer->saved_ms + (pause_ms < SHORTEST_HEARTBEAT_MS
                                   ? SHORTEST_HEARTBEAT_MS
                                   : smaller(pause_ms, LONGEST_HEARTBEAT_MS));
}

/* How long until there is work that no job asks for. */
static int64_t idle_ms(const Writer *writer) {
    if (writer->retry_ms)
        return writer->retry_ms - now_steady_ms();
    if (writer->computer_is_behind)
        return 0;
    int64_t now_ms = play_clock_now_ms(&writer->site->clock);
    int64_t flag_ms = smaller(writer->timer_due[TIMER_BY_PLAY_CLOCK] - now_ms, INT32_MAX);
    return smaller(smaller(flag_ms + writer->grace_ms, writer->peers
                                                           ? peers_idle_ms(writer->peers)
                                                           : heartbeat_due_ms(writer) - now_ms),
                   writer->timer_due[TIMER_BY_DATE] - now_wall_ms());
}

static Batch take_batch(Writer *writer) {
    pthread_mutex_lock(&writer->lock);
    for (int64_t wait_ms; !writer->queue.first && !writer->stopping && !writer->nudged &&
                          (wait_ms = idle_ms(writer)) > 0;)
        thread_condition_wait(&writer->changed, &writer->lock, smaller(wait_ms, LONGEST_SLEEP_MS));
    Batch batch = {.settled_ms = play_clock_now_ms(&writer->site->clock)};
    writer->nudged = false;
    batch.may_write = !writer->peers || idle_ms(writer) <= 0;
    while (writer->queue.first && batch.jobs.count < MAX_BATCH) {
        batch.may_write |= CONTAINER_OF(writer->queue.first, WriteJob, link)->decide != NULL;
        task_queue_push(&batch.jobs, task_queue_pop(&writer->queue));
    }
    if (writer->queue.first)
        batch.settled_ms = smaller(batch.settled_ms,
                                   CONTAINER_OF(writer->queue.first, WriteJob, link)->arrived_ms);
    batch.settled_ms -= writer->grace_ms;
    batch.last = writer->stopping && !writer->queue.first;
    pthread_mutex_unlock(&writer->lock);
    return batch;
}

/* `shift_ms` is by how much the play clock has been put forward since the jobs arrived. */
static void decide(Writer *writer, Txn *txn, const Batch *batch, int64_t shift_ms) {
    Problem *unheard = txn->problem;
    if (writer->computer_is_behind && !writer->retry_ms) {
        writer->computer_is_behind = false;
        computer_resume(txn);
    }
    for (Task *task = batch->jobs.first; task; task = task->next) {
        WriteJob *job = CONTAINER_OF(task, WriteJob, link);
        txn->problem = job->problem;
        txn->arrived_ms = smaller(job->arrived_ms + shift_ms, txn->now_ms);
        if (job->decide)
            job->decide(job, txn);
    }
    txn->problem = unheard;
    txn->arrived_ms = smaller(batch->settled_ms + shift_ms, txn->now_ms);
    deadlines_run_due(txn);
}

static bool should_save_clock(const Writer *writer, const Txn *txn, const Batch *batch) {
    if (writer->retry_ms)
        return true; /* it is the write that finds out whether the disk is back */
    return !writer->peers && clocks_run(txn->timer_due) &&
           (store_wrote(txn->store) || batch->last || txn->now_ms >= heartbeat_due_ms(writer));
}

static void note_success(Writer *writer, const Txn *txn, bool clock_saved) {
    memcpy(writer->timer_due, txn->timer_due, sizeof writer->timer_due);
    if (writer->peers)
        peers_note_commit(writer->peers);
    if (clock_saved || writer->peers)
        writer->saved_ms = txn->now_ms;
    if (!store_wrote(writer->store))
        return;
    if (writer->retry_ms)
        log_line("the database can be written again");
    writer->retry_ms = 0;
    writer->proven_until_ms = now_steady_ms() + PROOF_LIFE_MS;
    play_clock_resume(&writer->site->clock);
}

static void note_failure(Writer *writer, const Txn *txn) {
    if (!writer->retry_ms)
        log_line("the database cannot be written, and clocks are paused until it can: %s",
                 store_error(writer->store));
    writer->retry_ms = now_steady_ms() + RETRY_MS;
    writer->proven_until_ms = 0;
    writer->computer_is_behind = true;
    play_clock_pause(&writer->site->clock,
                     clocks_run(writer->timer_due) ? writer->saved_ms : txn->now_ms);
}

static void count(const Txn *txn, bool committed, int64_t duration_us) {
    Metrics *metrics = &txn->site->metrics;
    if (!committed) {
        counter_add(&metrics->failed_commits, 1);
    } else if (store_wrote(txn->store)) {
        histogram_add(&metrics->commits, duration_us);
        counter_add(&metrics->moves, txn->move_count);
        counter_add(&metrics->matches_finished, txn->result_count);
    }
}

static void run_batch(Writer *writer, Batch *batch) {
    int64_t began_us = now_steady_us();
    (batch->may_write ? store_begin : store_begin_reading)(writer->store);
    Problem unheard = {0};
    Txn txn = {writer->site, writer->store, now_wall_ms(), play_clock_now_ms(&writer->site->clock),
               .problem = &unheard};
    memcpy(txn.timer_due, writer->timer_due, sizeof txn.timer_due);
    int64_t shift_ms = writer->peers ? peers_catch_up(writer->peers, &txn) : 0;
    bool save_clock = false;
    if (batch->may_write) {
        decide(writer, &txn, batch, shift_ms);
        save_clock = should_save_clock(writer, &txn, batch);
        if (save_clock)
            store_save_play_clock(txn.store, txn.now_ms, txn.now_at);
        if (writer->peers)
            peers_record(writer->peers, &txn);
    }
    bool committed = store_end(txn.store);
    if (committed)
        note_success(writer, &txn, save_clock);
    else
        note_failure(writer, &txn);
    count(&txn, committed, now_steady_us() - began_us);
    txn_finish(&txn, committed);
    for (Task *task; (task = task_queue_pop(&batch->jobs));) {
        WriteJob *job = CONTAINER_OF(task, WriteJob, link);
        job->may_be_stored =
            job->decide && !job->problem->code && (committed || store_is_in_doubt(txn.store));
        if (!committed)
            problem_set_storage(job->problem);
        job->done(job);
    }
}

static void *serve(void *argument) {
    for (Batch batch = {0}; !batch.last;) {
        batch = take_batch(argument);
        run_batch(argument, &batch);
    }
    return NULL;
}

static void nudge(void *context) {
    Writer *writer = context;
    pthread_mutex_lock(&writer->lock);
    writer->nudged = true;
    pthread_mutex_unlock(&writer->lock);
    pthread_cond_signal(&writer->changed);
}

Writer *writer_open(Site *site, const char *database, char error[STORE_ERROR_SIZE]) {
    Store *store = store_open(database, STORE_WRITER, error);
    if (!store)
        return NULL;
    Writer *writer = memory_new(sizeof *writer);
    writer->site = site;
    writer->store = store;
    pthread_mutex_init(&writer->lock, NULL);
    thread_condition_init(&writer->changed);
    site->is_shared = store_is_shared(store);
    writer->grace_ms = site->is_shared ? SHARED_FLAG_GRACE_MS : FLAG_GRACE_MS;
    writer->peers = site->is_shared ? peers_start(database, nudge, writer) : NULL;
    store_begin_reading(store);
    site->opened_ms = writer->saved_ms = store_load_play_clock(store);
    play_clock_pause(&site->clock, writer->saved_ms);
    deadlines_find_next(store, writer->timer_due);
    if (store_end(store) && look_alikes_catch_up(store))
        return writer;
    snprintf(error, STORE_ERROR_SIZE, "%s", store_error(store));
    writer_close(writer);
    return NULL;
}

void writer_start(Writer *writer) {
    play_clock_resume(&writer->site->clock);
    writer->started = writer->computer_is_behind = true;
    thread_start(&writer->thread, "writer", serve, writer);
}

void writer_close(Writer *writer) {
    if (!writer)
        return;
    pthread_mutex_lock(&writer->lock);
    writer->stopping = true;
    pthread_cond_signal(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    if (writer->started)
        pthread_join(writer->thread, NULL);
    peers_stop(writer->peers);
    store_close(writer->store);
    pthread_cond_destroy(&writer->changed);
    pthread_mutex_destroy(&writer->lock);
    free(writer);
}

bool writer_submit(Writer *writer, WriteJob *job) {
    pthread_mutex_lock(&writer->lock);
    size_t queued = writer->queue.count;
    if (queued < MAX_QUEUED_JOBS)
        task_queue_push(&writer->queue, &job->link);
    pthread_mutex_unlock(&writer->lock);
    if (queued == 0)
        pthread_cond_signal(&writer->changed);
    return queued < MAX_QUEUED_JOBS;
}

bool writer_is_proven(Writer *writer) {
    return now_steady_ms() < writer->proven_until_ms;
}
