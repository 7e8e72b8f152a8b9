/* Staging what another server has changed. journal_entry.h has the format. */
#ifndef MORPION_SERVER_SITE_COMMIT_JOURNAL_APPLY_H
#define MORPION_SERVER_SITE_COMMIT_JOURNAL_APPLY_H

#include "server/site/commit/txn.h"

void journal_apply(Txn *txn, const char *entry);

#endif
