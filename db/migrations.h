/* Bringing a database to the present format.
 *
 * Migration N is the file db/migrations/N_name.sql, and takes a database from format N - 1 to
 * format N. It is written once for both kinds of database, with the names in braces that
 * statement.h lists for what differs. The first nine were released as one file for each kind, in
 * the folders sqlite/ and postgresql/. A released migration is never edited.
 *
 * A Schema may add steps in C to a migration. They are today's code, which knows only today's
 * tables. So an upgrade runs the SQL of all the missing migrations first, and then their steps, in
 * order of number. It follows that SQL must never depend on what an earlier step does, and that a
 * step must do no harm to a new, empty database.
 *
 * All of an upgrade is one transaction, with the new format's number. After a failure or a crash
 * the database is as the old release left it, and no server ever sees one half upgraded. */
#ifndef MORPION_DB_MIGRATIONS_H
#define MORPION_DB_MIGRATIONS_H

#include "db/store.h"

int migrations_latest(void);
/* Fails the store if this release cannot use a database of that format, or its vocabulary, in the
 * store's role. Returns whether a writer has to upgrade it. */
bool migrations_check(Store *store, int format);
/* The two halves of an upgrade from that format. The driver begins and ends its transaction. */
void migrations_run_sql(Store *store, int format);
void migrations_run_steps(Store *store, int format);

#endif
