#include "server/features/webhooks/announcing_rulings.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/players.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/features/webhooks/message.h"
#include "server/features/webhooks/sending.h"
#include "server/site/commit/due.h"
#include "server/site/commit/jobs.h"

enum { GATHERING_MS = 1000, LEASE_MS = 10000, MAX_LEASE_MS = 3600 * 1000 };

typedef struct {
    Job job;                /* of a tournament */
    TournamentRecord shown; /* as the job read it */
    int64_t renames;        /* on the whole site, until then */
    Buffer data;
} Draft;

void announce_rulings_later(Txn *txn, const Event *event) {
    const TournamentRecord *tournament = event->tournament;
    if (!webhooks_are_on())
        return;
    Work work = {WORK_RULINGS, tournament->key, .count = tournament->version,
                 .due_ms = txn->now_ms + GATHERING_MS};
    store_load_work(txn->store, WORK_RULINGS, tournament->key, &work);
    work.count++;
    due_save_work(txn, &work);
}

static bool draft_message(Job *job, void *store) {
    Draft *draft = (Draft *)job;
    store_begin(store);
    draft->renames = store_count_renames(store);
    bool is_drafted = store_load_tournament(store, job->subject, &draft->shown) &&
                      tournament_emit(&draft->data, store, &draft->shown, &(Problem){0});
    return store_end(store) && is_drafted;
}

/* Whether a later round or the end has been announced since, which this must not seem to undo. */
static bool is_overtaken(const TournamentRecord *shown, const TournamentRecord *now) {
    return shown->status != now->status ||
           (tournament_has_rounds(now->format) && shown->round != now->round);
}

/* What was erased meanwhile would come back with it. */
static bool may_have_old_names(Txn *txn, const Draft *draft, const TournamentRecord *now) {
    return draft->renames != store_count_renames(txn->store) ||
           strcmp(draft->shown.name, now->name) != 0 || draft->shown.hidden != now->hidden;
}

static void post_message(Txn *txn, const Draft *draft) {
    Listeners listeners =
        store_find_tournament_listeners(txn->store, &draft->shown, WEBHOOK_TOURNAMENT_CORRECTED);
    store_withdraw_rulings(txn->store, draft->shown.key);
    Message message = {.ruled_on = draft->shown.key};
    memcpy(message.subject, draft->shown.id, sizeof message.subject);
    if (listeners.count)
        message_post(txn, WEBHOOK_TOURNAMENT_CORRECTED, &draft->data, message, &listeners);
    free(listeners.items);
}

static void write_message(Job *job, Txn *txn) {
    const Draft *draft = (Draft *)job;
    TournamentRecord now;
    Work work;
    if (!store_load_work(txn->store, WORK_RULINGS, job->subject, &work) ||
        !store_load_tournament(txn->store, job->subject, &now))
        return;
    bool is_current = !is_overtaken(&draft->shown, &now) && !may_have_old_names(txn, draft, &now);
    if (is_current)
        post_message(txn, draft);
    /* The work ends with this job, unless it has gone on to a later stage. */
    if (!is_current || work.count != job->stage)
        due_save_work(txn, &(Work){WORK_RULINGS, job->subject, .count = work.count + 1,
                                   .due_ms = txn->now_ms + GATHERING_MS});
}

static void free_draft(Job *job) {
    buffer_free(&((Draft *)job)->data);
    free(job);
}

bool announce_rulings(Txn *txn, Work *work) {
    static const JobKind DRAFT = {WORK_RULINGS, LANE_OTHER, draft_message, write_message,
                                  free_draft};
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, work->subject, &tournament))
        return false;
    Draft *draft = memory_new(sizeof *draft);
    draft->job = (Job){&DRAFT,
                       work->subject,
                       work->stage,
                       txn->site->readers,
                       (uint64_t)tournament.organiser.key,
                       LEASE_MS,
                       MAX_LEASE_MS};
    jobs_lease(txn, &draft->job, work);
    return true;
}
