#include "server/features/hosts/serving.h"

#include <stdlib.h>
#include <string.h>

#include "db/list.h"
#include "server/features/tournaments/store/organisers.h"

static bool list_has(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *comma; (comma = strchr(list, ',')); list = comma + 1)
        if ((size_t)(comma - list) == length && !strncmp(list, word, length))
            return true;
    return false;
}

bool host_serves(const HostRecord *host, const TournamentRecord *tournament) {
    return tournament->hosted &&
           (!host->owner || tournament_has_organiser(tournament, host->owner)) &&
           (!*host->tournaments || list_has(host->tournaments, tournament->id));
}

HostRecords hosts_of_tournament(Store *store, const TournamentRecord *tournament) {
    HostRecords hosts = {0};
    store_add_hosts_of(store, tournament->organiser.key, &hosts);
    for (int i = 0; i < tournament->co_organiser_count; i++)
        store_add_hosts_of(store, tournament->co_organisers[i], &hosts);
    store_add_hosts_of(store, 0, &hosts);
    int kept = 0;
    for (int i = 0; i < hosts.count; i++)
        if (host_serves(&hosts.items[i], tournament))
            memmove(&hosts.items[kept++], &hosts.items[i], sizeof *hosts.items);
    hosts.count = kept;
    return hosts;
}

bool host_has_language(const HostRecord *host, const char *language) {
    return list_has(host->languages, language);
}

bool hosts_have_language(Store *store, const TournamentRecord *tournament, const char *language) {
    HostRecords hosts = hosts_of_tournament(store, tournament);
    bool found = false;
    for (int i = 0; i < hosts.count; i++)
        found |= host_has_language(&hosts.items[i], language);
    free(hosts.items);
    return found;
}

bool host_can_run(Store *store, const HostRecord *host, const ProgramRecord *program) {
    return (!*program->language || host_has_language(host, program->language)) &&
           !store_has_failed_build(store, host->key, program->key);
}
