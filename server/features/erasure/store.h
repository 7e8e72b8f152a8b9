/* The SQL that finds texts, and overwrites them. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_STORE_H
#define MORPION_SERVER_FEATURES_ERASURE_STORE_H

#include "db/records.h"
#include "db/store.h"

/* Beside the version that brings them. */
void store_save_notes(Store *store, const MatchRecord *record);

#endif
