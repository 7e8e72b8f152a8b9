/* When a match must next be looked at. Each unfinished one stores one timer. */
#ifndef MORPION_SERVER_SITE_MATCHES_SCHEDULE_H
#define MORPION_SERVER_SITE_MATCHES_SCHEDULE_H

#include "server/site/commit/txn.h"

/* Sets the expiry and the timer of a version about to be saved. `before` is NULL for the first. */
void schedule_arm(const Txn *txn, const MatchRecord *before, MatchRecord *after);
int64_t schedule_next_look(const Txn *txn, const MatchRecord *record);

/* For an untimed match under way whose `expires_at` has come. An outage is charged to nobody, so it
 * gives a later date if the site was down for part of this turn, or has lately been restored. */
int64_t schedule_idle_expiry(const Txn *txn, const MatchRecord *record);

/* Whether the first side may yet forfeit, and the second has not been seen. */
bool schedule_awaits_second(const MatchRecord *record);
/* Notes in the record whether this server has seen the second side. */
void schedule_look_for_second(const Txn *txn, MatchRecord *record);

/* A match that waits in matchmaking. */
typedef struct {
    int64_t match; /* 0 for any other */
    PlayerKey creator;
    int64_t created_at, expires_at;
} Seeking;

Seeking schedule_seeking(const MatchRecord *record);
/* It lives on while it is watched, or its creator waits for a turn. */
int64_t schedule_watched_expiry(const Txn *txn, const Seeking *seeking);

#endif
