#include "server/arena/contest.h"

#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/arena/fixtures.h"
#include "server/arena/out_file.h"
#include "server/arena/report.h"
#include "server/base/thread.h"
#include "server/features/tournaments/store/openings.h"
#include "server/programs/awake.h"
#include "server/programs/guard.h"

/* How far the jobs may run ahead of a game that is slow. */
enum { MOST_UNCOUNTED = 4096 };

typedef struct {
    Contest *contest;
    Halt halt;
    pthread_mutex_t lock;
    pthread_cond_t counted;
    Fixtures fixtures;
    Bout *uncounted, **last; /* in the order of beginning */
    OutFile out;
    bool has_failed;
} Run;

static void halt(Run *run) {
    run->halt.is_set = true;
    eventfd_write(run->halt.event, 1);
    pthread_cond_broadcast(&run->counted);
}

/* Until then, one of them may turn out to be a command that cannot be run. */
static bool all_have_played(const Contest *contest) {
    for (int i = 0; i < contest->player_count; i++)
        if (!sheet_games(&contest->results.sheets[i]))
            return false;
    return true;
}

/* Such a one is most likely mistyped too, as `python3 absent.py` or with the wrong protocol. */
static const Player *find_program_that_never_moved(const Contest *contest) {
    for (int i = 0; i < contest->player_count; i++) {
        const Sheet *sheet = &contest->results.sheets[i];
        /* The turn in which it fails counts among its moves. */
        if (player_is_program(&contest->players[i]) && sheet->forfeits &&
            sheet->forfeits == sheet->effort.moves)
            return &contest->players[i];
    }
    return NULL;
}

static bool write_out(Run *run) {
    const Player *suspect =
        out_file_has_earlier_games(&run->out) ? find_program_that_never_moved(run->contest) : NULL;
    if (!suspect)
        return out_file_write(&run->out);
    fprintf(stderr,
            "arena: %s has not made a move, so %s is left as it was. To play all the same, give "
            "--out a new file\n",
            suspect->name, run->out.path);
    return false;
}

static void count_pair(Run *run) {
    Contest *contest = run->contest;
    Bout *pair[] = {run->uncounted, run->uncounted->next};
    if (!(run->uncounted = pair[1]->next))
        run->last = &run->uncounted;
    results_add_pair(&contest->results, pair[0], pair[1]);
    for (int i = 0; i < 2; i++) {
        report_failure(contest, pair[i]);
        out_file_add(&run->out, pair[i]);
        bout_free(pair[i]);
    }
    if (all_have_played(contest) && !write_out(run))
        run->has_failed = true;
    report_progress(contest);
    pthread_cond_broadcast(&run->counted);
    if (run->has_failed || contest->results.games == contest_planned_games(contest) ||
        (contest->has_sprt && sprt_verdict(contest_sprt_ratio(contest))))
        halt(run);
}

static void finish(Run *run, Bout *bout) {
    bout->is_done = match_is_over(&bout->record.match);
    if (bout->is_hopeless && !run->halt.is_set) {
        report_failure(run->contest, bout);
        run->has_failed = true;
        halt(run);
    }
    for (const Bout *first; !run->halt.is_set && (first = run->uncounted) && first->is_done &&
                            first->next && first->next->is_done;)
        count_pair(run);
}

static Bout *begin(Run *run) {
    while (!run->halt.is_set && run->fixtures.begun - run->contest->results.games >= MOST_UNCOUNTED)
        pthread_cond_wait(&run->counted, &run->lock);
    Bout *bout = run->halt.is_set ? NULL : fixtures_next(&run->fixtures);
    if (bout) {
        *run->last = bout;
        run->last = &bout->next;
    }
    return bout;
}

/* Each player searches in memory of its own, so that none learns from another. */
static void *work(void *argument) {
    Run *run = argument;
    const Contest *contest = run->contest;
    Engine **engines = memory_new((size_t)contest->player_count * sizeof(Engine *));
    for (int i = 0; i < contest->player_count; i++)
        engines[i] = player_is_program(&contest->players[i]) ? NULL : memory_new(engine_size());
    pthread_mutex_lock(&run->lock);
    for (Bout *bout; (bout = begin(run)); finish(run, bout)) {
        pthread_mutex_unlock(&run->lock);
        Contender contenders[2];
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            contenders[side] = (Contender){&contest->players[bout->players[side]],
                                           engines[bout->players[side]], &run->halt};
        bout_play(bout, contenders);
        pthread_mutex_lock(&run->lock);
    }
    pthread_mutex_unlock(&run->lock);
    for (int i = 0; i < contest->player_count; i++)
        free(engines[i]);
    free(engines);
    return NULL;
}

ContestEnd contest_run(Contest *contest, int stop) {
    contest->results.sheets = memory_new((size_t)contest->player_count * sizeof(Sheet));
    Run run = {contest,
               {.event = thread_new_event()},
               PTHREAD_MUTEX_INITIALIZER,
               PTHREAD_COND_INITIALIZER,
               {contest, {(uint64_t)contest->seed}},
               .last = &run.uncounted,
               .out = {contest->out}};
    guard_start();
    awake_start();
    pthread_t *threads = memory_new((size_t)contest->jobs * sizeof *threads);
    for (int i = 0; i < contest->jobs; i++)
        thread_start(&threads[i], "job", work, &run);
    struct pollfd ends[] = {{run.halt.event, POLLIN}, {stop, POLLIN}};
    while (poll(ends, 2, -1) <= 0)
        continue;
    pthread_mutex_lock(&run.lock);
    halt(&run);
    pthread_mutex_unlock(&run.lock);
    for (int i = 0; i < contest->jobs; i++)
        pthread_join(threads[i], NULL);
    awake_stop();
    guard_stop();
    run.has_failed = run.has_failed || !write_out(&run); /* after an early interrupt */
    run.has_failed |= !out_file_close(&run.out);
    for (Bout *bout; (bout = run.uncounted); bout_free(bout))
        run.uncounted = bout->next;
    seen_free(&run.fixtures.seen);
    close(run.halt.event);
    free(threads);
    return run.has_failed ? CONTEST_FAILED : ends[0].revents ? CONTEST_DONE : CONTEST_INTERRUPTED;
}

void contest_free(Contest *contest) {
    openings_free(&contest->openings);
    seen_free(&contest->results.seen);
    free(contest->results.sheets);
    free(contest->players);
}
