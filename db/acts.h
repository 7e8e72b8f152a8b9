/* The log of moderation: what the moderators and the admin have done, and why. An act is stored in
 * the transaction that carries it out, and is never deleted. */
#ifndef MORPION_DB_ACTS_H
#define MORPION_DB_ACTS_H

#include "db/records.h"
#include "db/rows.h"

/* Whatever does not apply is left out. A text that was read lasts until the next row. */
typedef struct {
    const char *action; /* one of those that the API's description lists under `Action` */
    PlayerKey player;   /* whom it concerns most: the author of a text, or a tournament's maker */
    const char *match_id, *tournament_id, *report_id;
    const char *reason;
    const char *detail; /* such as the name from before a rename */
    int64_t key, at;
    PlayerKey by; /* 0 for the admin */
} Act;

extern const Table ACTS;

void store_add_act(Store *store, Act act);
/* The newest first, from before the act with that key. `player` is 0 for the acts about anybody. */
SqlRows store_list_acts(Store *store, PlayerKey player, int64_t before, int limit);

/* What a player is told of an act about them. It is all zeroes if there has been none. */
typedef struct {
    int64_t at;
    PlayerKey by;
    char reason[801];
} Ruling;

Ruling store_load_latest_act(Store *store, PlayerKey player, const char *action);

/* For a player who is suspended. One from before there was a log was the admin's, so `by` is 0. */
static inline Ruling store_load_suspension(Store *store, PlayerKey player) {
    return store_load_latest_act(store, player, "suspend");
}

#endif
