/* What players' names could be taken for (api/names.h). The table is called `outlines`. It does not
 * repeat what `players.folded_name` holds, so a name in ASCII has no row. */
#ifndef MORPION_DB_LIKENESSES_H
#define MORPION_DB_LIKENESSES_H

#include "db/records.h"
#include "db/store.h"

/* Somebody other than `owner` who has this likeness or folded name; or 0. */
PlayerKey store_find_likeness(Store *store, const char *likeness, PlayerKey owner);
void store_add_likeness(Store *store, PlayerKey player, const char *likeness);
void store_remove_likenesses(Store *store, PlayerKey player);

/* Whoever has exactly this name, if it was stored as one of their likenesses; or 0. */
PlayerKey store_find_exact_name(Store *store, const char *name);

/* The first player after `after` whose name is not all ASCII; or 0. */
PlayerKey store_next_non_ascii_name(Store *store, PlayerKey after);

#endif
