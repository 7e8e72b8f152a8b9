/* Names that a moderator has taken away, which nobody may choose again, nor any look-alike.
 *
 * Such a name may be a child's real one. So only digests are stored, and they can stay when its
 * player is removed. */
#ifndef MORPION_SERVER_SITE_PLAYERS_RETIRED_NAMES_H
#define MORPION_SERVER_SITE_PLAYERS_RETIRED_NAMES_H

#include "api/names.h"
#include "db/records.h"
#include "db/store.h"
#include "db/table.h"

extern const Table RETIRED_NAMES;

/* Those that were taken from `except`, unless that is 0, do not count. */
bool retired_names_include(Store *store, const Likenesses *likenesses, PlayerKey except);
/* When a moderator has changed `before` into the player's present name. That one is then retired no
 * longer, if it was: so a mistake can be undone, and a new spelling retires nothing. */
void retired_names_add(Store *store, const char *before, const Person *player);

/* A stored digest, and whose name it was. */
typedef struct {
    char digest[RECORD_DIGEST_SIZE];
    PlayerKey player;
} RetiredName;

/* The first whose digest is after that of `name`, which may be "". */
bool retired_names_load_next(Store *store, RetiredName *name);
bool retired_names_has(Store *store, const RetiredName *name);
void retired_names_set(Store *store, const RetiredName *name, bool is_retired);

#endif
