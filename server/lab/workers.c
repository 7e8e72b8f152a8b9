#include "server/lab/workers.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/base/thread.h"

enum { REDRAW_MS = 100, LINES_IN_A_LOG = 10, LONGEST_SILENCE_MS = 5000 };

typedef struct {
    Workers *workers;
    int count;
    SetupAt setup_at;
    const void *context;
    Playout *playouts;
    atomic_int next_job, next_game, played;
    int done; /* an event */
} Batch;

void workers_begin(Workers *workers) {
    workers->players = memory_new((size_t)workers->jobs * sizeof(Players));
    for (int job = 0; job < workers->jobs; job++)
        players_begin(&workers->players[job], &workers->is_halted);
}

void workers_end(Workers *workers) {
    for (int job = 0; job < workers->jobs; job++)
        players_free(&workers->players[job]);
    free(workers->players);
    fputs(isatty(STDERR_FILENO) ? "\r\033[K" : "", stderr);
}

static void *work(void *argument) {
    Batch *batch = argument;
    Players *players = &batch->workers->players[batch->next_job++];
    for (int number; !batch->workers->is_halted && (number = batch->next_game++) < batch->count;) {
        Setup setup = batch->setup_at(batch->context, number);
        batch->playouts[number] = playout_run(players, &setup);
        if (++batch->played == batch->count)
            eventfd_write(batch->done, 1);
    }
    return NULL;
}

/* A terminal gets one line that is rewritten. */
static void tell_progress(Workers *workers, long played) {
    bool is_terminal = isatty(STDERR_FILENO);
    bool is_further = played * LINES_IN_A_LOG / workers->planned >
                      workers->told * LINES_IN_A_LOG / workers->planned;
    if (!is_terminal && !is_further && ++workers->silent_redraws < LONGEST_SILENCE_MS / REDRAW_MS)
        return;
    workers->told = played;
    workers->silent_redraws = 0;
    fprintf(stderr, "%sgame %ld of %ld%s", is_terminal ? "\r\033[K" : "", played, workers->planned,
            is_terminal ? "" : "\n");
}

static void await_batch(Batch *batch) {
    Workers *workers = batch->workers;
    struct pollfd ends[] = {{batch->done, POLLIN}, {workers->stop, POLLIN}};
    while (!ends[0].revents && !workers->is_halted) {
        if (poll(ends, 2, REDRAW_MS) > 0 && ends[1].revents)
            workers->is_halted = true;
        tell_progress(workers, workers->played + batch->played);
    }
}

Playout *workers_play(Workers *workers, int count, SetupAt setup_at, const void *context) {
    Batch batch = {workers,
                   count,
                   setup_at,
                   context,
                   memory_new((size_t)count * sizeof(Playout)),
                   .done = thread_new_event()};
    pthread_t *threads = memory_new((size_t)workers->jobs * sizeof *threads);
    for (int job = 0; job < workers->jobs; job++)
        thread_start(&threads[job], "job", work, &batch);
    await_batch(&batch);
    for (int job = 0; job < workers->jobs; job++)
        pthread_join(threads[job], NULL);
    free(threads);
    close(batch.done);
    workers->played += count;
    if (!workers->is_halted)
        return batch.playouts;
    free(batch.playouts);
    return NULL;
}
