/* Finding the host, and the task, that a request's path names. */
#ifndef MORPION_SERVER_FEATURES_HOSTS_ROUTES_FINDING_H
#define MORPION_SERVER_FEATURES_HOSTS_ROUTES_FINDING_H

#include "server/features/hosts/store.h"
#include "server/site/calls/call.h"

/* Each is false, and sets the problem, unless it is the caller's own. */
bool host_find_own(Call *call, Store *store, HostRecord *host);
/* `subject` is 0 if the path names nothing that exists. */
bool host_find_task(Call *call, Store *store, HostTaskKind kind, int64_t subject, HostTask *task);

#endif
