/* The values that a release can read, beyond the shape of the tables: its games, their options, and
 * the ranges of stored numbers. These grow without a migration, and a release that met one that it
 * did not know would take the row for damaged. So a writer declares its whole vocabulary as it
 * opens the database, and every release refuses a database that declares more than it knows. */
#ifndef MORPION_DB_VOCABULARY_H
#define MORPION_DB_VOCABULARY_H

#include "db/store.h"

enum { VOCABULARY_FIRST_FORMAT = 4 };

/* It rises with each new term or wider range, so a running server need only watch this number. */
#define VOCABULARY_BREADTH_QUERY "SELECT sum(highest - lowest + 1) FROM vocabulary WHERE term > ''"

/* This release's. */
int64_t vocabulary_breadth(void);

/* Fails the store unless this release knows all that it declares. Returns whether this release
 * knows more, and so has to declare its own. */
bool vocabulary_check(Store *store);
void vocabulary_declare(Store *store);

#endif
