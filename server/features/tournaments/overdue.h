/* A start or a round that fell due in a long outage, or before a backup was restored. To run it at
 * once would forfeit everybody who has given up waiting, so it waits until half of its entrants are
 * present, or until the organiser starts or resumes the event. Games that were waiting for a place
 * are held in the same way. A ladder needs none of this, since it pairs only those present, and nor
 * does a hosted event, for which nobody has to be there. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_OVERDUE_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_OVERDUE_H

#include "server/site/commit/txn.h"

/* When the site has returned, or has been restored. */
void overdue_hold_all(Txn *txn);
/* The step of WORK_OVERDUE. */
bool overdue_look(Txn *txn, Work *work);

#endif
