#include "server/site/state/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "api/wording.h"
#include "common/memory.h"
#include "db/matches.h"
#include "server/base/log.h"

static void destroy(Shared *shared) {
    Snapshot *snapshot = (Snapshot *)shared;
    match_record_free(&snapshot->record);
    free(snapshot->view);
    free(snapshot->organisers.items);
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
    if (result == LOAD_FOUND) {
        Snapshot *snapshot = snapshot_new(record);
        snapshot->organisers = store_load_note_organisers(store, &record);
        return snapshot;
    }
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

Snapshot *snapshot_from_cache(Cache *matches, const char *id) {
    Snapshot *snapshot = cache_get(matches, id);
    if (!snapshot || !snapshot->organisers.count)
        return snapshot;
    shared_release(snapshot);
    return NULL;
}

void snapshot_note_leaver(Snapshot *snapshot, const Snapshot *before) {
    const Match *was = &before->record.match;
    for (const Seat *seat = was->seats; seat < was->seats + was->seat_count; seat++)
        if (!match_seat_of(&snapshot->record.match, seat->player))
            memcpy(snapshot->leaver_id, match_record_person(&before->record, seat->player)->id,
                   RECORD_ID_SIZE);
}
