#include "server/features/hosts/tasks.h"

#include <stdlib.h>

#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"
#include "server/site/matches/deadlines.h"

enum { RENEWED_EVERY_MS = 2000 };

void host_renew_lease(Txn *txn, const HostRecord *host) {
    due_save_work(txn, &(Work){WORK_HOST_LEASE, host->key, .due_ms = txn->now_ms + HOST_LEASE_MS});
}

bool host_lease_needs_renewing(Store *store, const HostRecord *host, int64_t now_ms) {
    Work lease;
    return !store_load_work(store, WORK_HOST_LEASE, host->key, &lease) ||
           lease.due_ms - now_ms <= HOST_LEASE_MS - RENEWED_EVERY_MS;
}

void host_leave(Txn *txn, HostRecord *host) {
    host->has_left = true;
    store_save_host(txn->store, host);
    due_save_work(txn, &(Work){WORK_HOST_LEASE, host->key, .due_ms = txn->now_ms});
}

bool host_end_lease(Txn *txn, Work *work) {
    HostRecord host;
    if (!store_load_host(txn->store, work->subject, &host))
        return false;
    HostTasks tasks = store_load_tasks(txn->store, host.key);
    int done = 0;
    while (done < tasks.count && (!done || txn_has_room(txn)))
        task_give_back(txn, &tasks.items[done++]);
    free(tasks.items);
    if (done == tasks.count) {
        store_remove_host(txn->store, host.key);
        return false;
    }
    host.has_left = true;
    store_save_host(txn->store, &host);
    return true;
}

bool task_stands(Store *store, const HostRecord *host, const HostTask *task) {
    TournamentRecord tournament;
    ProgramRecord program;
    if (!store_load_tournament(store, task->tournament, &tournament) ||
        !host_serves(host, &tournament))
        return false;
    /* A game's task goes when its match ends. */
    return task->kind == TASK_GAME || (store_load_program(store, task->subject, &program) &&
                                       program.status == PROGRAM_WAITING);
}

/* Each of these two fills in the task, and returns whether there is one. */

static bool begin_trial(Txn *txn, const HostRecord *host, const TournamentRecord *tournament,
                        int64_t key, HostTask *task) {
    ProgramRecord program;
    task->subject = key;
    return store_load_program(txn->store, key, &program) &&
           !store_load_task(txn->store, TASK_TRIAL, key, &(HostTask){0}) &&
           host_may_try(txn->store, host, tournament, &program);
}

static bool begin_game(Txn *txn, const HostRecord *host, TournamentRecord *tournament,
                       const WaitingGame *game, HostTask *task) {
    ProgramRecord programs[2];
    if (game_readiness(txn->store, host, tournament, game, programs) == GAME_MUST_WAIT)
        return false;
    const char *sha256[2];
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        task->programs[side] = programs[side].key;
        sha256[side] = programs[side].key ? programs[side].sha256 : NULL;
    }
    const Snapshot *match = hosted_begin_game(txn, tournament, game, sha256);
    if (!match || match_is_over(&match->record.match))
        return false;
    task->subject = match->record.key;
    return true;
}

void task_begin(Txn *txn, HostRecord *host, const Choice *choice) {
    TournamentRecord tournament;
    if (store_count_tasks(txn->store, host->key) >= host->jobs ||
        !store_load_tournament(txn->store, choice->tournament, &tournament) ||
        !host_serves(host, &tournament))
        return;
    HostTask task = {choice->kind, .host = host->key, .tournament = tournament.key,
                     .began_ms = txn->now_ms};
    bool has_begun = choice->kind == TASK_TRIAL
                         ? begin_trial(txn, host, &tournament, choice->program, &task)
                         : begin_game(txn, host, &tournament, &choice->game, &task);
    if (!has_begun)
        return;
    store_add_task(txn->store, &task);
    if (host->last_kind != task.kind) {
        host->last_kind = task.kind;
        store_save_host(txn->store, host);
    }
}

void task_give_back(Txn *txn, const HostTask *task) {
    store_remove_task(txn->store, task->kind, task->subject);
    Snapshot *match = task->kind == TASK_GAME ? deadlines_load_by_key(txn, task->subject) : NULL;
    if (match)
        hosted_play_again(txn, match);
}
