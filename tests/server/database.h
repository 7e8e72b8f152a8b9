/* Reaching into the server's SQLite file. */
#ifndef MORPION_TESTS_DATABASE_H
#define MORPION_TESTS_DATABASE_H

#include "tests/support/server.h"

/* Returns the number of rows changed. */
int run_sql(const char *path, const char *sql);
/* Stops the server, and requires that `verify` passes before the change and fails after it.
 * Returns what it prints. */
const char *tamper_and_verify(Server *server, const char *sql);
void expect_named(const char *report, const char *culprit);

#endif
