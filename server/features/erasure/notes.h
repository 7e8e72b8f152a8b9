/* What people write in a match: the note of whoever aborted or resigned it, a correction's, and
 * an annulment's. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_NOTES_H
#define MORPION_SERVER_FEATURES_ERASURE_NOTES_H

#include "server/features/erasure/erasing.h"

/* Gives a match that is over the first two in place of its own; NULL erases one. If that changes
 * anything, it is a new version, which everybody who keeps a copy gets again. */
void notes_replace(Txn *txn, const Snapshot *match, const char *note, const char *correction_note);

/* Parts of a removal: the notes that the player wrote, and their name in those of their matches. */
bool notes_erase_own(Txn *txn, Erasing *erasing);
bool notes_erase_corrections(Txn *txn, Erasing *erasing);
bool notes_erase_name(Txn *txn, Erasing *erasing);

#endif
