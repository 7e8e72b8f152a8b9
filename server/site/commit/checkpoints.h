/* Keeps SQLite's log short without keeping a move waiting. The log can start over only at a moment
 * when all of it is in the file and no reader needs it, and a busy site never leaves one. So
 * another thread copies it; the readers of lists are held back until those under way have ended;
 * that thread copies what has come since; and only the little that is then left falls to the
 * writer.
 *
 * After an erasure the same is done however short the log is, and it is then cut to nothing. */
#ifndef MORPION_SERVER_SITE_COMMIT_CHECKPOINTS_H
#define MORPION_SERVER_SITE_COMMIT_CHECKPOINTS_H

#include "server/site/state/site.h"

typedef struct Checkpoints Checkpoints;

/* Borrows the writer's store. NULL says why in `error`. */
Checkpoints *checkpoints_open(Site *site, Store *writer, const char *path,
                              char error[STORE_ERROR_SIZE]);
void checkpoints_close(Checkpoints *checkpoints);

/* For the writer, between batches. Returns whether it must be called again soon. */
bool checkpoints_tend(Checkpoints *checkpoints);

#endif
