/* The values that a release can read, beyond the shape of the tables: its games, their options, and
 * the ranges of stored numbers. These grow without a migration, and a release that met one that it
 * did not know would take the row for damaged. So a writer declares its whole vocabulary as it
 * opens the database, and every release refuses a database that declares more than it knows. */
#ifndef MORPION_DB_VOCABULARY_H
#define MORPION_DB_VOCABULARY_H

#include "db/store.h"

enum { VOCABULARY_FIRST_FORMAT = 4 };

#define VOCABULARY_TERMS_QUERY "SELECT term, lowest, highest FROM vocabulary"
/* It rises with each new term or wider range, so a running server need only watch this number. */
#define VOCABULARY_BREADTH_QUERY "SELECT sum(highest - lowest + 1) FROM vocabulary WHERE term > ''"

/* This release's. */
int64_t vocabulary_breadth(void);

/* Fails the store unless this release knows the term, over all of that range. Returns the
 * term's share of the breadth. */
int64_t vocabulary_check_term(Store *store, const char *term, int64_t lowest, int64_t highest);

/* Statements that declare this release's. The caller frees them. */
char *vocabulary_declaration(void);

#endif
