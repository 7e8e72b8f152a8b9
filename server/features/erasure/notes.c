#include "server/features/erasure/notes.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/changes.h"
#include "server/site/matches/saving.h"

static bool are_same(const char *one, const char *other) {
    return !strcmp(one ? one : "", other ? other : "");
}

static bool differ(Notes one, Notes other) {
    return !are_same(one.ending, other.ending) || !are_same(one.correction, other.correction) ||
           !are_same(one.annulment, other.annulment);
}

static char *copy_of(const char *text) {
    return text && *text ? memory_copy_text(text) : NULL;
}

static Notes notes_of(const MatchRecord *record) {
    return (Notes){record->note, record->correction.note, record->annulment.note};
}

static void notes_free(Notes notes) {
    free(notes.ending);
    free(notes.correction);
    free(notes.annulment);
}

/* The notes are only borrowed. */
static void save_version(Txn *txn, const Snapshot *match, Notes notes) {
    if (!differ(notes_of(&match->record), notes))
        return;
    Snapshot *after = snapshot_copy(match);
    MatchRecord *record = &after->record;
    notes_free(notes_of(record));
    record->note = copy_of(notes.ending);
    record->correction.note = copy_of(notes.correction);
    record->annulment.note = copy_of(notes.annulment);
    store_save_notes(txn->store, record->key, notes);
    if (record->seq)
        store_add_change(txn->store, record->key);
    saving_change(txn, match, after, NULL);
    features_tell(txn, (Event){EVENT_TEXT_ERASED, .match = after});
}

void notes_replace(Txn *txn, const Snapshot *match, const char *note, const char *correction_note) {
    Notes notes = {copy_of(note), copy_of(correction_note), copy_of(match->record.annulment.note)};
    save_version(txn, match, notes);
    notes_free(notes);
}

/* What is left of a text that `author` wrote at that time, for the caller to free; or NULL. */
static char *what_is_left(const Erasing *erasing, const char *text, PlayerKey author, int64_t at) {
    if (author == erasing->player)
        return NULL;
    char *shorter = former_names_take_out(&erasing->names, text, (Writing){at, true});
    return shorter ? shorter : copy_of(text);
}

/* An annulment's note is a moderator's reason, and so outlasts whoever gave it. */
static void erase_in_match(Txn *txn, const Erasing *erasing, const MatchNotes *stored) {
    Notes left = {
        what_is_left(erasing, stored->notes.ending, stored->ended_by, stored->finished_at),
        what_is_left(erasing, stored->notes.correction, stored->corrected_by, stored->corrected_at),
        what_is_left(erasing, stored->notes.annulment, 0, stored->annulled_at)};
    if (differ(left, stored->notes)) {
        const Snapshot *match = txn_match_unchecked(txn, stored->id);
        if (match)
            save_version(txn, match, left);
        else /* it is damaged, so nobody is shown it */
            store_save_notes(txn->store, stored->key, left);
    }
    notes_free(left);
}

static bool erase_some(Txn *txn, Erasing *erasing, NotesSource source) {
    MatchNotesList list = store_list_notes(txn->store, source, erasing->player, erasing->place);
    /* Most have no note. To pass those costs nothing, and saves listing them again. */
    for (size_t i = 0, done = 0; i < list.count; i++) {
        const MatchNotes *stored = &list.items[i];
        if (differ(stored->notes, (Notes){0})) {
            if (!erasing_goes_on(txn, done++))
                break;
            erase_in_match(txn, erasing, stored);
        }
        erasing->place = stored->place;
    }
    for (size_t i = 0; i < list.count; i++)
        notes_free(list.items[i].notes);
    free(list.items);
    return list.count;
}

bool notes_erase_own(Txn *txn, Erasing *erasing) {
    return erase_some(txn, erasing, MATCHES_ENDED_WITH_A_NOTE);
}

bool notes_erase_corrections(Txn *txn, Erasing *erasing) {
    return erase_some(txn, erasing, MATCHES_CORRECTED);
}

bool notes_erase_name(Txn *txn, Erasing *erasing) {
    return erasing->names.count && erase_some(txn, erasing, MATCHES_PLAYED);
}
