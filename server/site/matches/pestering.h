/* What one player puts before another stops once that one has said no often enough. */
#ifndef MORPION_SERVER_SITE_MATCHES_PESTERING_H
#define MORPION_SERVER_SITE_MATCHES_PESTERING_H

#include "db/refusals.h"
#include "server/site/commit/txn.h"

/* Each that is false sets the problem. */
bool pestering_allows(Txn *txn, PlayerKey sender, const Person *receiver, Offer offer);

/* Aborting until chance gives the better side is much the same. */
bool pestering_allows_rated_pairing(Txn *txn, PlayerKey player);

#endif
