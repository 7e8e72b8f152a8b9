/* Keeps a new name from passing for one that is taken. */
#ifndef MORPION_SERVER_SITE_PLAYERS_LOOK_ALIKES_H
#define MORPION_SERVER_SITE_PLAYERS_LOOK_ALIKES_H

#include "api/names.h"
#include "db/records.h"
#include "db/store.h"

/* Another player whose name resembles one with these outlines, or 0. A likeness that the owner's
 * present name already has does not count. A new player has no key and no name. */
PlayerKey look_alikes_find(Store *store, const Outlines *wanted, const Person *owner);

/* For a player who is new, or has a new name. It also notes what a search finds them by. */
void look_alikes_note(Store *store, const Person *person, const Outlines *outlines);

/* Notes the names that a migration has asked for, in short transactions of its own. */
bool look_alikes_catch_up(Store *store);

#endif
