/* What players' names could be taken for. A name's own folded form is not stored again here. */
#ifndef MORPION_DB_OUTLINES_H
#define MORPION_DB_OUTLINES_H

#include "db/records.h"
#include "db/store.h"

/* Somebody other than `owner` who has this outline or folded name; or 0. */
PlayerKey store_find_outline(Store *store, const char *outline, PlayerKey owner);
void store_add_outline(Store *store, PlayerKey player, const char *outline);
void store_remove_outlines(Store *store, PlayerKey player);

/* Up to `limit` of those whose outlines a migration has asked for. Returns their number. */
int store_list_without_outlines(Store *store, Person *people, int limit);

#endif
