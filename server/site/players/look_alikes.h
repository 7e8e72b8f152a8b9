/* What is stored about a name, so that it finds its owner and no new name can pass for it.
 *
 * All of that comes from ICU's data, which grows with each version of Unicode. So a name outside
 * ASCII is also stored exactly as it is shown, and is looked for in that form first. Whatever a
 * later ICU makes of it, and even if two old names now fold together, its owner can sign in. */
#ifndef MORPION_SERVER_SITE_PLAYERS_LOOK_ALIKES_H
#define MORPION_SERVER_SITE_PLAYERS_LOOK_ALIKES_H

#include "api/names.h"
#include "db/records.h"
#include "db/schema.h"

/* It has the retired names, and the step of the migration that brought names under ICU. */
extern const Schema NAMES_SCHEMA;

/* By any spelling of their name. */
bool look_alikes_find_owner(Store *store, const char *name, PlayerRecord *player);

/* Another player whose name has one of these likenesses, or 0. A likeness that the owner's
 * present name already has does not count. A new player has no key and no name. */
PlayerKey look_alikes_find(Store *store, const Likenesses *wanted, const Person *owner);

/* All that is stored about a name. It is slow to work out. */
typedef struct {
    Likenesses likenesses;
    char folded[NAME_FOLDED_SIZE], plain[4 * RECORD_NAME_SIZE];
} NameForms;

void look_alikes_work_out(const char *name, NameForms *forms);
/* For a new player, whose name is known to be free. */
void look_alikes_add(Store *store, const PlayerRecord *player, const NameForms *forms);

/* Saves a player, whose name is as before or is a guest's. */
void look_alikes_save(Store *store, const PlayerRecord *player);
/* Saves one who has a new name, with its likenesses and what a search finds it by. */
void look_alikes_save_named(Store *store, const PlayerRecord *player, const Likenesses *likenesses);

#endif
