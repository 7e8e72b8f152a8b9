/* What a program wrote in its trial or in a game. A log is never refused: older ones make way.
 *
 * Each entrant of a tournament has room of their own, so a program that floods pushes out only its
 * own logs. Whoever runs a host can make up logs, so all tournaments of one creator have a bound
 * too. When the site's room is full, the creator who has the most loses their oldest. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_LOGS_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_LOGS_H

#include "server/features/submissions/store/logs.h"
#include "server/site/commit/txn.h"

enum { LOG_MAX_SIZE = 64 * 1024 };

/* Keeps the end of a longer text. It does nothing for an empty one or NULL, for a subject that has
 * a log already, or for a player who has been removed. */
void logs_save(Txn *txn, LogSubject subject, int64_t tournament, PlayerKey player,
               const char *text);

typedef enum { LOG_NONE, LOG_KEPT, LOG_GONE } LogState;

/* Adds its text to `out`, if it is kept. */
LogState logs_load(Store *store, LogSubject subject, Buffer *out);
/* False if the bytes are damaged. */
bool logs_unpack(const Buffer *packed, Buffer *out);

#endif
