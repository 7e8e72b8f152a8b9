/* A new database for each test, with a few players in it. */
#ifndef MORPION_TESTS_DB_FIXTURE_H
#define MORPION_TESTS_DB_FIXTURE_H

#include <criterion/criterion.h>

#include "db/matches.h"

enum { FIXTURE_PLAYERS = 5 };

extern Store *store;
extern Person people[FIXTURE_PLAYERS];

/* Of an empty database, for a test that opens it itself. */
const char *fixture_new_location(void);
void fixture_open(void);
void fixture_close(void);

/* A waiting match of the first person's, not yet stored, in which nobody has a seat. */
MatchRecord fixture_match(const Game *game, int number);

#endif
