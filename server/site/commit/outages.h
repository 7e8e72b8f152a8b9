/* Noticing that the site is back after a long outage. The play clock stands still whenever nobody
 * can be served, be it for a stop, a crash, a paused machine or a failing disk. The date does not.
 * So an outage is as long as the date has gained on the play clock. */
#ifndef MORPION_SERVER_SITE_COMMIT_OUTAGES_H
#define MORPION_SERVER_SITE_COMMIT_OUTAGES_H

#include "server/site/commit/txn.h"

/* What this server has last seen and stored. It starts as all zeroes, and the writer keeps a change
 * to it only if the transaction commits. */
typedef struct {
    int64_t offset_ms; /* the date less the play clock */
    int64_t saved_at;
    int64_t still_ms; /* the time since the boot less the awake time, as of the last look */
} OutageWatch;

/* At the beginning of a batch. After a long outage it tells the features that the site has
 * returned. */
void outages_look(Txn *txn, OutageWatch *watch);
/* At its end. Now and then it stores that the site is up. */
void outages_note(Txn *txn, OutageWatch *watch);

#endif
