#include "server/features/annulments/annulling.h"

#include "common/memory.h"
#include "server/site/matches/saving.h"

Snapshot *annulling_do(Txn *txn, const Snapshot *match, const char *note, const Series *series) {
    Snapshot *after = snapshot_copy(match);
    after->record.annulment =
        (Annulment){txn->now_at, note && *note ? memory_copy_text(note) : NULL};
    return saving_annulment(txn, match, after, series);
}
