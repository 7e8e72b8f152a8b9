/* Who may read a match's note: what a player said on aborting or resigning it.
 *
 * It is free text, and may be about a child. So it is for the match's players, the organisers of
 * its tournament, and the moderators. Somebody who was only invited has agreed to nothing, and so
 * reads no note but their own. */
#ifndef MORPION_DB_NOTES_H
#define MORPION_DB_NOTES_H

#include "db/records.h"
#include "db/store.h"

typedef struct {
    PlayerKey *items; /* the caller frees it */
    size_t count;
} NoteOrganisers;

/* Those of the match's tournament, as they are now. None unless it has a note. */
NoteOrganisers store_load_note_organisers(Store *store, const MatchRecord *record);

/* For a reader who is no moderator. 0 is nobody in particular. */
bool note_is_for(const MatchRecord *record, NoteOrganisers organisers, PlayerKey reader);

/* It borrows the record's memory. */
static inline MatchRecord record_without_note(const MatchRecord *record) {
    MatchRecord shown = *record;
    shown.note = NULL;
    return shown;
}

#endif
