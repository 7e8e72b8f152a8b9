/* On a shared store, only this server knows who has called on it, yet any server may run a timer.
 * So it keeps a short note of each match whose fate depends on somebody's being seen, and stores
 * what it has seen of them. A chore reads no match of which there is nothing new to say. */
#ifndef MORPION_SERVER_SITE_MATCHES_AWAITED_H
#define MORPION_SERVER_SITE_MATCHES_AWAITED_H

#include "server/site/commit/txn.h"

/* These two are the Feature's `match_published` and `do_chores`. */
void awaited_note(Site *site, const MatchRecord *record);
bool awaited_share(Txn *txn, bool afresh);
void awaited_free(Site *site);

#endif
