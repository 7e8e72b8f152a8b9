/* Counting how many things are different. */
#ifndef MORPION_SERVER_ARENA_SEEN_H
#define MORPION_SERVER_ARENA_SEEN_H

#include <stdbool.h>

#include "rules/game.h"

/* All zeroes has seen nothing. */
typedef struct {
    struct Sighting *sightings;
} Seen;

/* `tag` tells apart what has the same layout and moves. Both say whether it was seen before. */
bool seen_has(const Seen *seen, const GameOptions *options, const char *moves, int64_t tag);
bool seen_add(Seen *seen, const GameOptions *options, const char *moves, int64_t tag);
void seen_free(Seen *seen);

#endif
