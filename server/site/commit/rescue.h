/* Saving what a server still has open after its database has been removed or replaced. */
#ifndef MORPION_SERVER_SITE_COMMIT_RESCUE_H
#define MORPION_SERVER_SITE_COMMIT_RESCUE_H

#include "db/store.h"

/* For the writer, between transactions. It logs what the operator must do. */
void rescue_store(Store *store, const char *path);

#endif
