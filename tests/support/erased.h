/* Searching the bytes of a database for words that were to be erased. */
#ifndef MORPION_TESTS_ERASED_H
#define MORPION_TESTS_ERASED_H

#include "tests/support/files.h"
#include "tests/support/server.h"

/* SQLite's file and its log, or else what pg_dump gives. */
Bytes stored_bytes(const char *db);
/* As it is, or in the hexadecimal in which a dump has a blob. */
bool bytes_hold(Bytes bytes, const char *word);

/* Each takes a list that ends with NULL. */
void expect_stored(const char *db, const char *const words[]);
/* Fails unless they are all gone within a minute. */
void await_erased(const char *db, const char *const words[]);

#endif
