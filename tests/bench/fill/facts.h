/* What a benchmark may rely on in a filled database. */
#ifndef MORPION_TESTS_BENCH_FILL_FACTS_H
#define MORPION_TESTS_BENCH_FILL_FACTS_H

#define FILL_YEAR "2024"      /* the matches are spread over it */
#define FILL_PLAYER "player-" /* then a number from 0; the busy ones come first */
#define FILL_BUSIEST_PLAYER FILL_PLAYER "0"
#define FILL_BUSY_PLAYER FILL_PLAYER "1"
#define FILL_ORDINARY_PLAYER FILL_PLAYER "250"
#define FILL_LARGEST_TOURNAMENT "League"

enum { FILL_BUSY_PLAYERS = 4, FILL_FEWEST_PLAYERS = 256 };

#endif
