/* Timers and work whose records cannot be read are set aside, so that the rest go on. Only memory
 * keeps them, so a restart on a mended database takes them up again. For the writer's thread. */
#ifndef MORPION_SERVER_SITE_COMMIT_DAMAGE_H
#define MORPION_SERVER_SITE_COMMIT_DAMAGE_H

#include "server/site/commit/txn.h"

/* Makes it the transaction's subject. False if it is set aside, or the store has failed. */
bool damage_attend_to(Txn *txn, Subject subject);
/* Reports it, and passes over it from now on. */
void damage_set_aside(Site *site, Subject subject, const char *cause);
size_t damage_count(const Site *site);
void damage_free(Site *site);

#endif
