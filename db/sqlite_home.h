/* A SQLite file's home (restores.h) is an empty file beside it, NAME-mark. A server makes a new one
 * when it starts and when it stops, and stores that file's times in the database. So an older copy
 * of the database names a mark that is gone, and a copy of the mark has another time of birth. */
#ifndef MORPION_DB_SQLITE_HOME_H
#define MORPION_DB_SQLITE_HOME_H

#include "db/store.h"

/* Both are for a writer, outside any transaction. */

/* If the database is away from its home, this notes a restore. Only then does a failure fail the
 * store, since otherwise the old mark still serves. */
void sqlite_home_enter(Store *store, const char *path, bool is_new);
/* So that a copy which another program has made meanwhile is known for one. */
void sqlite_home_leave(Store *store, const char *path);

#endif
