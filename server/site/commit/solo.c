/* The keeper of a server that has its database to itself. */
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/site/commit/keeper.h"

enum { SHORTEST_HEARTBEAT_MS = 250, LONGEST_HEARTBEAT_MS = 10000 };

/* A crash refunds the time since the play clock was last saved. That matters little when the
 * nearest deadline is days away, and the disk can rest. */
static int64_t heartbeat_due_ms(const Keeper *keeper, const Agenda *agenda) {
    if (agenda->flag_ms == INT64_MAX)
        return INT64_MAX;
    int64_t pause_ms = (agenda->flag_ms - keeper->saved_ms) / 200;
    return keeper->saved_ms + MAX(SHORTEST_HEARTBEAT_MS, MIN(pause_ms, LONGEST_HEARTBEAT_MS));
}

static void begin(Keeper *keeper, Txn *txn) {
    (void)keeper, (void)txn;
}

static bool record(Keeper *keeper, Txn *txn, RecordOccasion occasion) {
    bool is_needed = txn->agenda.flag_ms != INT64_MAX || txn->agenda.work_ms != INT64_MAX;
    bool is_due = store_wrote(txn->store) || occasion == RECORD_LAST ||
                  txn->now_ms >= heartbeat_due_ms(keeper, &txn->agenda);
    if (occasion != RECORD_ANYWAY && !(is_needed && is_due))
        return false;
    store_save_play_clock(txn->store, txn->now_ms, txn->now_at);
    return true;
}

static void end(Keeper *keeper, bool committed) {
    (void)keeper, (void)committed;
}

static void close_solo(Keeper *keeper) {
    free(keeper);
}

Keeper *solo_open(void) {
    Keeper *keeper = memory_new(sizeof *keeper);
    *keeper = (Keeper){heartbeat_due_ms, begin, record, end, close_solo};
    return keeper;
}
