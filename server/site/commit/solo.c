/* For a server that has its database to itself. */
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/site/commit/checkpoints.h"
#include "server/site/commit/rescue.h"
#include "server/site/commit/sharing.h"

enum { SHORTEST_HEARTBEAT_MS = 250, LONGEST_HEARTBEAT_MS = 10000 };

typedef struct {
    Sharing sharing;
    Store *store;
    const char *path;
    Checkpoints *checkpoints;
    bool was_lost;
} Solo;

/* A crash refunds the time since the play clock was last saved. That matters little when the
 * nearest deadline is days away, and the disk can rest. */
static int64_t heartbeat_due_ms(const Sharing *sharing, const Agenda *agenda) {
    if (agenda->flag_ms == INT64_MAX)
        return INT64_MAX;
    int64_t pause_ms = (agenda->flag_ms - sharing->saved_ms) / 200;
    return sharing->saved_ms + MAX(SHORTEST_HEARTBEAT_MS, MIN(pause_ms, LONGEST_HEARTBEAT_MS));
}

static bool record(Sharing *sharing, Txn *txn, RecordOccasion occasion) {
    bool is_needed = txn->agenda.flag_ms != INT64_MAX || txn->agenda.work_ms != INT64_MAX;
    bool is_due = store_wrote(txn->store) || txn->now_ms >= heartbeat_due_ms(sharing, &txn->agenda);
    if (occasion == RECORD_AS_NEEDED && !(is_needed && is_due))
        return false;
    store_save_play_clock(txn->store, txn->now_ms, txn->now_at);
    return true;
}

static bool tidy(Sharing *sharing) {
    Solo *solo = CONTAINER_OF(sharing, Solo, sharing);
    bool is_lost = store_loss(solo->store) != STORE_IN_PLACE;
    if (is_lost && !solo->was_lost)
        rescue_store(solo->store, solo->path);
    solo->was_lost = is_lost;
    return checkpoints_tend(solo->checkpoints);
}

static void close_solo(Sharing *sharing) {
    Solo *solo = CONTAINER_OF(sharing, Solo, sharing);
    checkpoints_close(solo->checkpoints);
    free(solo);
}

Sharing *solo_open(Site *site, Store *store, const char *path, char error[STORE_ERROR_SIZE]) {
    Checkpoints *checkpoints = checkpoints_open(site, store, path, error);
    if (!checkpoints)
        return NULL;
    Solo *solo = memory_new(sizeof *solo);
    *solo = (Solo){{heartbeat_due_ms, .record = record, .tidy = tidy, .close = close_solo},
                   store,
                   path,
                   checkpoints};
    return &solo->sharing;
}
