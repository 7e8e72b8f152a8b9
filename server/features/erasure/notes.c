#include "server/features/erasure/notes.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/changes.h"
#include "server/features/erasure/store.h"
#include "server/site/matches/saving.h"

static bool are_same(const char *one, const char *other) {
    return !strcmp(one ? one : "", other ? other : "");
}

static void set_text(char **text, const char *value) {
    free(*text);
    *text = value && *value ? memory_copy_text(value) : NULL;
}

void notes_replace(Txn *txn, const Snapshot *match, const char *note, const char *correction_note) {
    if (are_same(match->record.note, note) &&
        are_same(match->record.correction.note, correction_note))
        return;
    Snapshot *after = snapshot_copy(match);
    set_text(&after->record.note, note);
    set_text(&after->record.correction.note, correction_note);
    store_save_notes(txn->store, &after->record);
    if (after->record.seq)
        store_add_change(txn->store, after->record.key);
    saving_change(txn, match, after, NULL);
    features_tell(txn, (Event){EVENT_TEXT_ERASED, .match = after});
}
