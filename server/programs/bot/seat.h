/* Playing one match, from its start to its result. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_SEAT_H
#define MORPION_SERVER_PROGRAMS_BOT_SEAT_H

#include "server/programs/bot/link.h"

/* Returns once the match is over or the link has closed, with its program reaped. */
void seat_play(Link *link);

#endif
