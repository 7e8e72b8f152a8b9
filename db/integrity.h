/* Whether the database is sound as a structure, whatever the rules say of its contents. */
#ifndef MORPION_DB_INTEGRITY_H
#define MORPION_DB_INTEGRITY_H

#include "db/store.h"

/* Reports damaged pages and indexes, references to missing rows, and copies that differ. */
void store_check_integrity(Store *store, void (*report)(void *context, const char *damage),
                           void *context);

#endif
