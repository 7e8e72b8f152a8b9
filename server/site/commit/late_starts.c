#include "server/site/commit/late_starts.h"

#include "db/matches.h"
#include "server/site/commit/journal_entry.h"

static void store_start(Txn *txn, const Snapshot *published) {
    const MatchRecord *record = &published->record;
    Snapshot *now = txn_match_unchecked(txn, record->id);
    if (!now || !match_clock_runs(&now->record.match) || now->record.match.ply != record->match.ply)
        return;
    store_save_turn_start(txn->store, record);
    if (now != published) { /* it has left the cache since, or another server has written to it */
        Snapshot *after = snapshot_copy(now);
        after->record.match.clock.started_ms = record->match.clock.started_ms;
        txn_stage_match(txn, now, after, false);
    } else if (txn->site->is_shared) {
        journal_entry_add_match(&txn->journal_entry, record, record);
    }
}

void late_starts_store(Txn *txn) {
    for (size_t i = 0; i < txn->late_starts->count; i++)
        store_start(txn, txn->late_starts->items[i]);
}
