#include "server/site/commit/writer.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/site/commit/batch.h"
#include "server/site/commit/damage.h"
#include "server/site/commit/late_starts.h"
#include "server/site/commit/outages.h"
#include "server/site/commit/restoring.h"
#include "server/site/commit/sharing.h"

enum {
    RETRY_MS = 250,
    LONGEST_SLEEP_MS = 1000, /* so that a jump of the date, or a lost file, is noticed */
    LOOK_AGAIN_MS = 3,       /* at what waits for another thread */
    LATE_STARTS_MS = 25,     /* by then, another write has usually taken them along */
    PROOF_LIFE_MS = 1000,
    /* While the date is doubted, timers stay due without running, so the writer must rest. */
    DOUBTED_DATE_MS = 200,
};

struct Writer {
    Site *site;
    Store *store;
    Sharing *sharing;
    WriteQueue queue;
    pthread_t thread;
    bool started;

    _Atomic int64_t proven_until_ms; /* on the machine's steady clock, as are the next three */
    _Atomic int64_t retry_ms;        /* 0 unless the last write failed */
    /* The thread's own. */
    int64_t ended_ms; /* the last batch */
    int64_t flags_rest_until_ms;
    Agenda agenda;
    OutageWatch outages;
    Batch batch;
    Snapshots late_starts;
    bool has_committed, is_tidying;
};

static int64_t idle_ms(void *context, int64_t others_flag_ms) {
    const Writer *writer = context;
    const Agenda *agenda = &writer->agenda;
    int64_t steady_ms = now_steady_ms(), now_ms = play_clock_now_ms(writer->site->clock);
    if (writer->retry_ms)
        return writer->retry_ms - steady_ms;
    int64_t flag_ms = MIN(MIN(agenda->flag_ms, others_flag_ms) - now_ms, INT32_MAX) + FLAG_GRACE_MS;
    int64_t other_ms = writer->sharing->due_ms(writer->sharing, agenda);
    int64_t date_ms = agenda->date_at - calendar_now_at(&writer->site->calendar);
    if (writer->site->calendar.is_doubted)
        date_ms = MAX(date_ms, writer->ended_ms + DOUBTED_DATE_MS - steady_ms);
    int64_t wait_ms = MIN(MAX(flag_ms, writer->flags_rest_until_ms - steady_ms),
                          MIN(MIN(other_ms, agenda->work_ms) - now_ms, date_ms));
    int64_t longest_ms = writer->batch.postponed.first || writer->is_tidying ? LOOK_AGAIN_MS
                         : writer->late_starts.count                         ? LATE_STARTS_MS
                                                                             : LONGEST_SLEEP_MS;
    return MIN(wait_ms, writer->ended_ms + longest_ms - steady_ms);
}

static void note_success(Writer *writer, const Txn *txn, bool clock_saved) {
    writer->agenda = txn->agenda;
    bool flags_wait = txn->agenda.flag_ms > txn->settled_ms - FLAG_GRACE_MS;
    writer->flags_rest_until_ms = flags_wait ? writer->ended_ms + LOOK_AGAIN_MS : 0;
    if (clock_saved)
        writer->sharing->saved_ms = txn->now_ms;
    if (!store_wrote(writer->store))
        return;
    if (writer->retry_ms)
        log_line("the database can be written again");
    writer->retry_ms = 0;
    writer->proven_until_ms = writer->ended_ms + PROOF_LIFE_MS;
    play_clock_resume(writer->site->clock);
}

static void note_failure(Writer *writer, const Txn *txn) {
    if (!writer->retry_ms)
        log_line("the database cannot be written, and clocks are paused until it can: %s",
                 store_error(writer->store));
    writer->retry_ms = writer->ended_ms + RETRY_MS;
    writer->proven_until_ms = 0;
    play_clock_pause(writer->site->clock,
                     writer->agenda.flag_ms != INT64_MAX ? writer->sharing->saved_ms : txn->now_ms);
}

/* False if nothing in particular is to blame, which makes it a failure of the whole store. */
static bool blame_damage(Writer *writer, const Txn *txn) {
    Write *culprit = writer->batch.culprit;
    writer->batch.culprit = NULL;
    if (culprit) {
        log_line("a change was refused: %s; run morpion verify", store_error(txn->store));
        problem_set_damage(culprit->problem);
        culprit->done(culprit);
    } else if (store_met_damage(txn->store) && txn->subject.what) {
        damage_set_aside(writer->site, txn->subject, store_error(txn->store));
    } else {
        return false;
    }
    return true;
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

static void read_date(Txn *txn) {
    Calendar *calendar = &txn->site->calendar;
    txn->now_at = calendar_tend(calendar);
    if (calendar->has_jumped && txn->site->is_shared) {
        SiteDate stored = store_load_date(txn->store);
        calendar_keep_up(calendar, txn->now_ms + stored.offset_ms, stored.sure_at);
        txn->now_at = calendar_now_at(calendar);
    }
    txn->sure_at = calendar_sure_at(calendar, txn->now_at);
}

static Txn begin(Writer *writer, Problem *unheard) {
    Site *site = writer->site;
    store_begin(writer->store);
    int64_t awake_ms = play_clock_awake_ms(site->clock);
    Txn txn = {site,
               writer->store,
               .now_ms = play_clock_at(site->clock, awake_ms),
               .awake_ms = awake_ms,
               .agenda = writer->agenda,
               .settled_ms = -FLAG_GRACE_MS,
               .others_settled_ms = INT64_MAX,
               .problem = unheard,
               .late_starts = &writer->late_starts};
    if (writer->sharing->begin)
        writer->sharing->begin(writer->sharing, &txn);
    read_date(&txn);
    /* Whoever held them may be gone, and work that is done twice is only written once. */
    if (!writer->has_committed && damage_attend_to(&txn, (Subject){"the list of leases"})) {
        store_end_leases(txn.store);
        txn.agenda.work_ms = 0;
        damage_attend_to(&txn, (Subject){0});
    }
    if (!writer->has_committed)
        restoring_tell(&txn);
    late_starts_store(&txn);
    return txn;
}

/* False if damage has spoilt it, and what was decided must be decided again. */
static bool transact(Writer *writer, bool is_last) {
    int64_t began_us = now_steady_us();
    Txn txn = begin(writer, &(Problem){0});
    OutageWatch outages = writer->outages;
    outages_look(&txn, &outages);
    batch_decide(&txn, &writer->queue, &writer->batch);
    outages_note(&txn, &outages);
    bool clock_saved = writer->sharing->record(writer->sharing, &txn,
                                               writer->retry_ms ? RECORD_ANYWAY
                                               : is_last        ? RECORD_LAST
                                                                : RECORD_AS_NEEDED);
    bool committed = store_end(txn.store), is_spoilt = !committed && blame_damage(writer, &txn);
    writer->ended_ms = now_steady_ms();
    writer->has_committed |= committed;
    if (committed) {
        writer->outages = outages;
        note_success(writer, &txn, clock_saved);
    } else if (!is_spoilt) {
        note_failure(writer, &txn);
    }
    count(&txn, committed, now_steady_us() - began_us);
    if (!is_spoilt)
        snapshots_free(&writer->late_starts);
    txn_finish(&txn, committed);
    if (writer->sharing->end)
        writer->sharing->end(writer->sharing, committed);
    return !is_spoilt;
}

static void answer(Writer *writer) {
    bool committed = !store_failed(writer->store), in_doubt = store_is_in_doubt(writer->store);
    for (Task *task; (task = task_queue_pop(&writer->batch.decided));) {
        Write *write = CONTAINER_OF(task, Write, link);
        write->may_be_stored = !write->problem->code && (committed || in_doubt);
        if (!committed)
            problem_set_storage(write->problem);
        write->done(write);
    }
}

static void *serve(void *argument) {
    Writer *writer = argument;
    for (bool is_last = false; !is_last;) {
        is_last =
            !write_queue_wait(&writer->queue, idle_ms, writer) && !writer->batch.postponed.first;
        for (Task *task; (task = task_queue_pop(&writer->batch.postponed));) {
            Write *write = CONTAINER_OF(task, Write, link);
            write->is_own = true;
            write_queue_push(&writer->queue, write);
        }
        for (writer->batch.next_part = 0; !transact(writer, is_last);)
            continue;
        answer(writer);
        writer->is_tidying = writer->sharing->tidy && writer->sharing->tidy(writer->sharing);
    }
    return NULL;
}

Writer *writer_open(Site *site, Store *store, const char *database, char error[STORE_ERROR_SIZE]) {
    Writer *writer = memory_new(sizeof *writer);
    /* With a flag long overdue, the first batch looks at everything. */
    *writer = (Writer){site, store, .agenda.flag_ms = INT32_MIN};
    write_queue_init(&writer->queue, &site->arrivals);
    writer->sharing = site->is_shared ? peers_open(site, database, &writer->queue, error)
                                      : solo_open(site, store, database, error);
    if (!writer->sharing) {
        writer_close(writer);
        return NULL;
    }
    writer->sharing->saved_ms = site->opened_ms;
    return writer;
}

void writer_start(Writer *writer) {
    play_clock_resume(writer->site->clock);
    writer->started = true;
    thread_start(&writer->thread, "writer", serve, writer);
}

void writer_close(Writer *writer) {
    if (!writer)
        return;
    write_queue_close(&writer->queue);
    if (writer->started)
        pthread_join(writer->thread, NULL);
    if (writer->sharing)
        writer->sharing->close(writer->sharing);
    snapshots_free(&writer->late_starts);
    store_close(writer->store);
    write_queue_destroy(&writer->queue);
    free(writer);
}

bool writer_submit(Writer *writer, Write *write) {
    return write_queue_push(&writer->queue, write);
}

bool writer_is_proven(const Writer *writer) {
    return now_steady_ms() < writer->proven_until_ms;
}

bool writer_is_failing(const Writer *writer) {
    return writer->retry_ms;
}
