/* Reaching into a database of either kind, named by its path or URL. */
#ifndef MORPION_TESTS_DATABASE_H
#define MORPION_TESTS_DATABASE_H

#include "tests/support/server.h"

/* Returns the number of rows changed. */
int run_sql(const char *db, const char *sql);
/* The rows of one query: a line each, with | between the values. */
const char *ask_sql(const char *db, const char *sql);
long ask_number(const char *db, const char *sql);
/* Stops the server, and requires that `verify` passes before the change and fails after it.
 * Returns what it prints. */
const char *tamper_and_verify(Server *server, const char *sql);
void expect_named(const char *report, const char *culprit);

/* A new one with the tables of the first migration. `kind` is "sqlite" or "postgresql". */
const char *first_format_database(const char *kind);
/* Marks it as Morpion's, of that format. */
void stamp_format(const char *db, int format);

#endif
