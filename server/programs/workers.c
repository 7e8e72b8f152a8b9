#include "server/programs/workers.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/now.h"
#include "server/base/awake.h"
#include "server/base/thread.h"
#include "server/programs/halt.h"

enum {
    MOST_UNCOUNTED = 4096, /* how far the threads may run ahead of a game that is slow */
    REDRAW_MS = 100,
    LINES_IN_A_LOG = 10,
};

#define CLEAR_LINE "\r\033[K"

/* One batch under way. The lock guards all that follows it, and the batch's own context. */
typedef struct {
    Workers *workers;
    const Batch *batch;
    pthread_mutex_t lock;
    pthread_cond_t game_ended;
    int threads_started;
    long made, counted;
    Bout *uncounted, **last; /* in the order of making */
} Run;

void workers_begin(Workers *workers) {
    workers->engines =
        memory_new((size_t)workers->jobs * (size_t)workers->player_count * sizeof(Engine *));
    workers->is_terminal = isatty(STDERR_FILENO);
    workers->told_ms = now_steady_ms();
    awake_start((AwakeSettings){.leeway_ms = 1});
}

void workers_end(Workers *workers) {
    awake_stop();
    for (long i = 0; i < (long)workers->jobs * workers->player_count; i++)
        free(workers->engines[i]);
    free(workers->engines);
    workers_clear_progress();
}

/* NULL when there is no more to play. */
static Bout *make_next(Run *run) {
    while (!halt_is_set() && run->made - run->counted >= MOST_UNCOUNTED)
        pthread_cond_wait(&run->game_ended, &run->lock);
    if (halt_is_set() || run->made == run->batch->games)
        return NULL;
    Bout *bout = *run->last = run->batch->make(run->batch->context, run->made++);
    run->last = &bout->next;
    return bout;
}

static void drop_first(Run *run) {
    Bout *first = run->uncounted;
    if (!(run->uncounted = first->next))
        run->last = &run->uncounted;
    bout_free(first);
}

static bool are_done(const Bout *first, int count) {
    for (; count && first && first->is_done; first = first->next)
        count--;
    return !count;
}

static void count_in_order(Run *run) {
    int at_once = run->batch->in_pairs ? 2 : 1;
    while (!halt_is_set() && are_done(run->uncounted, at_once)) {
        run->counted += at_once;
        run->workers->counted += at_once;
        run->batch->count(run->batch->context, run->uncounted);
        for (int i = 0; i < at_once; i++)
            drop_first(run);
    }
}

static void *work(void *argument) {
    Run *run = argument;
    pthread_mutex_lock(&run->lock);
    Engine **engines =
        run->workers->engines + (long)run->threads_started++ * run->workers->player_count;
    for (Bout *bout; (bout = make_next(run));) {
        pthread_mutex_unlock(&run->lock);
        bout_play(bout, engines);
        if (!halt_is_set())
            run->batch->examine(run->batch->context, bout);
        pthread_mutex_lock(&run->lock);
        bout->is_done = true; /* or it was halted, and then nothing more is counted */
        count_in_order(run);
        /* A halt ends the slow game too, so this also wakes those who wait after one. */
        pthread_cond_broadcast(&run->game_ended);
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

void workers_play(Workers *workers, const Batch *batch) {
    Run run = {workers, batch, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
               .last = &run.uncounted};
    pthread_t *threads = memory_new((size_t)workers->jobs * sizeof *threads);
    for (int job = 0; job < workers->jobs; job++)
        thread_start(&threads[job], "job", work, &run);
    for (int job = 0; job < workers->jobs; job++)
        pthread_join(threads[job], NULL);
    free(threads);
    while (run.uncounted)
        drop_first(&run);
}

bool workers_progress_is_due(const Workers *workers) {
    if (workers->is_terminal)
        return now_steady_ms() - workers->told_ms >= REDRAW_MS;
    return workers->counted * LINES_IN_A_LOG / workers->planned >
           workers->told * LINES_IN_A_LOG / workers->planned;
}

void workers_tell_progress(Workers *workers, const char *more) {
    workers->told = workers->counted;
    workers->told_ms = now_steady_ms();
    fprintf(stderr, "%sgame %ld of %ld%s%s", workers->is_terminal ? CLEAR_LINE : "",
            workers->counted, workers->planned, more, workers->is_terminal ? "" : "\n");
}

void workers_clear_progress(void) {
    fputs(isatty(STDERR_FILENO) ? CLEAR_LINE : "", stderr);
}
