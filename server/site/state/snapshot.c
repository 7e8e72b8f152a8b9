#include "server/site/state/snapshot.h"

#include <stdlib.h>

#include "api/wording.h"
#include "common/memory.h"
#include "db/matches.h"
#include "server/base/log.h"

static void destroy(Shared *shared) {
    Snapshot *snapshot = (Snapshot *)shared;
    match_record_free(&snapshot->record);
    free(snapshot->view);
    free(snapshot);
}

Snapshot *snapshot_new(MatchRecord record) {
    Snapshot *snapshot = memory_resize(NULL, sizeof *snapshot);
    *snapshot = (Snapshot){.shared = {1, destroy}, .record = record};
    return snapshot;
}

Snapshot *snapshot_copy(const Snapshot *snapshot) {
    return snapshot_new(match_record_copy(&snapshot->record));
}

Snapshot *snapshot_load(Store *store, const char *id, Problem *problem) {
    MatchRecord record;
    LoadResult result = store_load_match(store, id, &record);
    if (result == LOAD_FOUND)
        return snapshot_new(record);
    if (result == LOAD_MISSING) {
        problem_set(problem, PROBLEM_NOT_FOUND,
                    "There is no match with the id %s. Letter case matters in ids.",
                    wording_quote(id).text);
    } else {
        log_line("match %s is damaged in the database; run morpion verify", id);
        problem_set(problem, PROBLEM_INTERNAL, "The stored record of match %s is damaged.", id);
    }
    return NULL;
}
