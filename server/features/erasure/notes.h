/* What people write in a match: the note of whoever aborted or resigned it, and a correction's. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_NOTES_H
#define MORPION_SERVER_FEATURES_ERASURE_NOTES_H

#include "server/site/commit/txn.h"

/* Gives a match that is over these two in place of its own; NULL erases one. If that changes
 * anything, it is a new version, which everybody who keeps a copy gets again. */
void notes_replace(Txn *txn, const Snapshot *match, const char *note, const char *correction_note);

#endif
