/* A host asks for its tasks several times a second, and nearly always nothing has changed. So a
 * reader looks first, and the writer is troubled only if there is something to store. */
#include <stdlib.h>

#include "server/features/hosts/openapi.h"
#include "server/features/hosts/routes/finding.h"
#include "server/features/hosts/tasks.h"
#include "server/features/hosts/view.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/calls/answer.h"

/* Anybody can name the host's owner as a co-organiser, and hand in a program that thinks for days.
 * So after this long, such a task makes way for the owner's own tournaments. */
enum { LONGEST_HOLD_UP_MS = 60000 };

typedef struct {
    bool needs_writer;
    HostTask unwanted; /* to be given back, if it has a subject */
    Choices choices;
} Taking;

static bool is_owners(Store *store, const HostRecord *host, int64_t key) {
    TournamentRecord tournament;
    return store_load_tournament(store, key, &tournament) &&
           tournament.organiser.key == host->owner;
}

/* For a host without a free place. */
static void make_way(Taking *taking, Store *store, const HostRecord *host, const HostTask *task,
                     int64_t now_ms) {
    choose_tasks(store, host, 1, now_ms, &taking->choices);
    const Choices *choices = &taking->choices;
    if (choices->count && is_owners(store, host, choices->items[choices->count - 1].tournament))
        taking->unwanted = *task;
    else
        taking->choices = (Choices){0};
}

static void decide(Taking *taking, Store *store, const HostRecord *host, int64_t now_ms) {
    HostTasks tasks = store_load_tasks(store, host->key);
    const HostTask *in_the_way = NULL;
    for (int i = 0; i < tasks.count; i++) {
        const HostTask *task = &tasks.items[i];
        if (!task_stands(store, host, task))
            taking->unwanted = *task;
        else if (now_ms - task->began_ms > LONGEST_HOLD_UP_MS &&
                 !is_owners(store, host, task->tournament))
            in_the_way = task;
    }
    int places = host->jobs - tasks.count + (taking->unwanted.subject != 0);
    if (places > 0)
        choose_tasks(store, host, places, now_ms, &taking->choices);
    else if (in_the_way)
        make_way(taking, store, host, in_the_way, now_ms);
    free(tasks.items);
}

static void read_tasks(Call *call, Reading *reading) {
    HostRecord host;
    if (host_find_own(call, reading->store, &host))
        host_emit_tasks(&call->out, reading, &host);
}

static void look(Call *call, Reading *reading) {
    Taking *taking = CALL_STATE(call, Taking);
    HostRecord host;
    if (!host_find_own(call, reading->store, &host))
        return;
    int64_t now_ms = play_clock_now_ms(call->site->clock);
    decide(taking, reading->store, &host, now_ms);
    taking->needs_writer = taking->unwanted.subject || taking->choices.count ||
                           host_lease_needs_renewing(reading->store, &host, now_ms);
    if (!taking->needs_writer)
        host_emit_tasks(&call->out, reading, &host);
}

static void write_tasks(Call *call, Txn *txn) {
    const Taking *taking = CALL_STATE(call, Taking);
    HostRecord host;
    HostTask task;
    if (!host_find_own(call, txn->store, &host))
        return;
    host_renew_lease(txn, &host);
    if (store_load_task(txn->store, taking->unwanted.kind, taking->unwanted.subject, &task) &&
        task.host == host.key)
        task_give_back(txn, &task);
    for (int i = 0; i < taking->choices.count && (!i || txn_has_room(txn)); i++)
        task_begin(txn, &host, &taking->choices.items[i]);
    TournamentRecord tournament;
    if (taking->choices.passed_over &&
        store_load_tournament(txn->store, taking->choices.passed_over, &tournament))
        hosted_ask_for_other_games(txn, &tournament);
}

static void read_again(Call *call) {
    call_read(call, read_tasks, answer_json);
}

static void write_if_needed(Call *call) {
    if (CALL_STATE(call, Taking)->needs_writer)
        call_write(call, write_tasks, read_again);
    else
        answer_json(call);
}

void hosts_take_tasks(Call *call) {
    CALL_NEW_STATE(call, Taking, NULL);
    call_read(call, look, write_if_needed);
}
