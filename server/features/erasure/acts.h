/* The log of moderation keeps every entry about a removed player, but not their names or titles. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_ACTS_H
#define MORPION_SERVER_FEATURES_ERASURE_ACTS_H

#include "server/features/erasure/erasing.h"

/* A part of a removal. It goes through the whole log, since any reason may name them. */
bool acts_erase_name(Txn *txn, Erasing *erasing);

#endif
