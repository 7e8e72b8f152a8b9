/* Giving a host its tasks, and taking them back. */
#ifndef MORPION_SERVER_FEATURES_HOSTS_TASKS_H
#define MORPION_SERVER_FEATURES_HOSTS_TASKS_H

#include "server/features/hosts/choosing.h"
#include "server/site/commit/txn.h"

enum { HOST_LEASE_MS = 10000 };

void host_renew_lease(Txn *txn, const HostRecord *host);
/* Whether enough of it is used up to be worth a write. */
bool host_lease_needs_renewing(Store *store, const HostRecord *host, int64_t now_ms);
/* Its tasks are then given back as due work. */
void host_leave(Txn *txn, HostRecord *host);
/* The step of WORK_HOST_LEASE. */
bool host_end_lease(Txn *txn, Work *work);

/* False once the host may not serve its tournament, or its program needs no trial any more. */
bool task_stands(Store *store, const HostRecord *host, const HostTask *task);
/* Does nothing if the choice is out of date, as when another host was quicker. */
void task_begin(Txn *txn, HostRecord *host, const Choice *choice);
/* A trial waits for a host again, and a game is played again. */
void task_give_back(Txn *txn, const HostTask *task);

#endif
