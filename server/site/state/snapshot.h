/* One version of a match. Once the writer has published it, it never changes. */
#ifndef MORPION_SERVER_SITE_STATE_SNAPSHOT_H
#define MORPION_SERVER_SITE_STATE_SNAPSHOT_H

#include "api/problem.h"
#include "db/notes.h"
#include "db/records.h"
#include "db/store.h"
#include "server/base/cache.h"

typedef struct {
    Shared shared;
    MatchRecord record;
    char leaver_id[RECORD_ID_SIZE]; /* of a player whose seat has gone with this version, or "" */
    void *_Atomic view;             /* from malloc; set once, by whoever first shows this version */
    NoteOrganisers organisers;      /* as they were when it was written or loaded */
} Snapshot;

/* Takes over the record's memory. */
Snapshot *snapshot_new(MatchRecord record);
Snapshot *snapshot_copy(const Snapshot *snapshot);
/* NULL sets the problem. */
Snapshot *snapshot_load(Store *store, const char *id, Problem *problem);
/* For showing: held, or NULL if it must be loaded. That goes for one with `organisers` too, since
 * those can change while the match does not. */
Snapshot *snapshot_from_cache(Cache *matches, const char *id);

/* Sets `leaver_id`, so that they hear of this version too. */
void snapshot_note_leaver(Snapshot *snapshot, const Snapshot *before);

#endif
