#include "server/features/hosts/routes/finding.h"

#include "server/features/hosts/tasks.h"

bool host_find_own(Call *call, Store *store, HostRecord *host) {
    return (store_find_host(store, call->parameters[0], host) &&
            host->owner == call_player(call)) ||
           problem_set(&call->problem, PROBLEM_NOT_FOUND,
                       "You have no such host. If its lease has run out, drop its tasks and begin "
                       "again with POST /v1/hosts.");
}

bool host_find_task(Call *call, Store *store, HostTaskKind kind, int64_t subject, HostTask *task) {
    HostRecord host;
    if (!host_find_own(call, store, &host))
        return false;
    return (store_load_task(store, kind, subject, task) && task->host == host.key &&
            task_stands(store, &host, task)) ||
           problem_set(&call->problem, PROBLEM_NOT_FOUND,
                       "This host has no such task. It may be over, or have been taken back.");
}
