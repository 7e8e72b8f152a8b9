/* Which host may serve which tournament, and run which program. */
#ifndef MORPION_SERVER_FEATURES_HOSTS_SERVING_H
#define MORPION_SERVER_FEATURES_HOSTS_SERVING_H

#include "server/features/hosts/store.h"
#include "server/features/submissions/store.h"
#include "server/features/tournaments/store/records.h"

/* It is asked at each request, since an organiser may step down, be dropped or be blocked. */
bool host_serves(const HostRecord *host, const TournamentRecord *tournament);
HostRecords hosts_of_tournament(Store *store, const TournamentRecord *tournament);

bool host_has_language(const HostRecord *host, const char *language);
bool hosts_have_language(Store *store, const TournamentRecord *tournament, const char *language);
/* For a ready program. */
bool host_can_run(Store *store, const HostRecord *host, const ProgramRecord *program);

#endif
