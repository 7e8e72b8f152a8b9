/* A list of games, each with the address that opens it on a site's free board. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_LINKS_H
#define MORPION_SERVER_PROGRAMS_ARENA_LINKS_H

#include "db/records.h"

typedef struct {
    long game; /* its number in the run */
    Side side; /* of the player whom it is about */
    char *url;
} GameLink;

/* All zeroes is empty. */
typedef struct {
    GameLink *items;
    long count;
} Links;

void links_add(Links *links, const char *site, const MatchRecord *game, Side side);
void links_free(Links *links);

#endif
