/* Runs the examples in the documentation as they are printed. */
#ifndef MORPION_TESTS_DOCS_H
#define MORPION_TESTS_DOCS_H

#include "tests/support/server.h"

/* The fenced block after the line `<!-- tested: LABEL -->` in a page such as "docs/api.md". */
const char *docs_block(const char *page, const char *label);

/* Runs that block in bash against this server instead of 127.0.0.1:8080, requires that every
 * command in it succeeds, and returns its standard output. */
const char *docs_run_block(const Server *server, const char *page, const char *label);

#endif
