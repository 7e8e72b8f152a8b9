#include "server/features/erasure/removal.h"

#include <sys/param.h>

#include "db/log.h"
#include "server/features/erasure/acts.h"
#include "server/features/erasure/notes.h"
#include "server/features/erasure/titles.h"
#include "server/site/commit/due.h"

enum { LONGEST_PAUSE_MS = 1000 };

/* A receipt has a digest of its request, against which a short text could be guessed. */
static bool erase_receipts(Txn *txn, Erasing *erasing) {
    return store_remove_some_receipts(txn->store, erasing->player);
}

/* The work's cursor is the place within a part times ROOM_FOR_PARTS, plus the number of the part.
 * It is stored, so a new part goes at the end. */
static bool (*const PARTS[])(Txn *txn, Erasing *erasing) = {
    titles_erase_own,  notes_erase_own, notes_erase_corrections, notes_erase_name,
    titles_erase_name, acts_erase_name, erase_receipts};
enum { PART_COUNT = sizeof PARTS / sizeof *PARTS, ROOM_FOR_PARTS = 100 };

void removal_begin(Txn *txn, const Event *event) {
    former_names_note(txn, event);
    store_note_erasure(txn->store);
    /* In a later transaction, so that it also finds whatever the rest of this one writes. */
    due_save_work(txn, &(Work){WORK_ERASING, event->player, .due_ms = txn->now_ms + 1});
}

bool removal_is_under_way(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_ERASING, player, &(Work){0});
}

static bool others_are_removing(Store *store, PlayerKey player) {
    EACH_FEATURE_WITH (is_removing, feature)
        if (feature->is_removing != removal_is_under_way && feature->is_removing(store, player))
            return true;
    return false;
}

/* The names go last, since other features look for them too. Here `place` counts the looks. */
static bool forget_names(Txn *txn, Work *work, int64_t place) {
    if (!others_are_removing(txn->store, work->subject)) {
        store_remove_former_names(txn->store, work->subject);
        return false;
    }
    work->cursor = (place + 1) * ROOM_FOR_PARTS + PART_COUNT;
    work->due_ms += MIN(place + 1, LONGEST_PAUSE_MS);
    return true;
}

bool removal_step(Txn *txn, Work *work) {
    uint64_t part = (uint64_t)work->cursor % ROOM_FOR_PARTS;
    Erasing erasing = {work->subject, work->cursor / ROOM_FOR_PARTS};
    store_note_erasure(txn->store);
    if (part >= PART_COUNT)
        return forget_names(txn, work, erasing.place);
    store_load_former_names(txn->store, erasing.player, &erasing.names);
    bool is_unfinished = PARTS[part](txn, &erasing);
    work->cursor = (int64_t)part + (is_unfinished ? erasing.place * ROOM_FOR_PARTS : 1);
    return true;
}
