/* Requests that are waited for, to set a scene. */
#ifndef MORPION_TESTS_BENCH_SPEED_ASK_H
#define MORPION_TESTS_BENCH_SPEED_ASK_H

#include "tests/bench/speed/link.h"
#include "tests/bench/speed/peek.h"

/* As link_send. The answer's body lasts until the link's next request. */
__attribute__((format(printf, 4, 5))) const char *ask(Link *link, const char *token,
                                                      const char *body, const char *path, ...);

/* The token of a new guest. */
Text ask_new_player(Link *link);
/* The id of a new match. */
Text ask_new_match(Link *link, const Text *creator, const char *settings);
const char *ask_join(Link *link, const Text *joiner, const Text *match);

#endif
