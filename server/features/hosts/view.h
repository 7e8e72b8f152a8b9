/* Hosts and their tasks on the wire. */
#ifndef MORPION_SERVER_FEATURES_HOSTS_VIEW_H
#define MORPION_SERVER_FEATURES_HOSTS_VIEW_H

#include "server/features/hosts/serving.h"
#include "server/site/state/reading.h"

/* The items of the list that a tournament's organisers see. */
void hosts_emit(Buffer *out, Store *store, const HostRecords *hosts,
                const TournamentRecord *tournament);
/* The whole answer. */
void host_emit_tasks(Buffer *out, Reading *reading, const HostRecord *host);

#endif
