/* What people write in a tournament: its title, and the labels and ids of its roster. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_TITLES_H
#define MORPION_SERVER_FEATURES_ERASURE_TITLES_H

#include "server/features/erasure/erasing.h"

/* Any organiser may change a title, and it goes with the one who wrote it. A moderator's stays. */
void titles_note_author(Txn *txn, const Event *event);

/* Parts of a removal. The first erases the titles of the player's own events, and each roster that
 * no organiser is left to need. The second goes through all other titles on the site. */
bool titles_erase_own(Txn *txn, Erasing *erasing);
bool titles_erase_name(Txn *txn, Erasing *erasing);

#endif
