/* A variant's figures, loops and examples, from its games between equals. */
#ifndef MORPION_SERVER_LAB_SUMMARY_H
#define MORPION_SERVER_LAB_SUMMARY_H

#include "server/lab/series.h"

/* The winner was at least so far behind. */
enum { SUMMARY_COMEBACK_DEFICIT = 2 };

/* Moves are not kept, so `players` play the examples once more. */
void summarise(const Series *series, const Playout *playouts, Players *players, Variant *variant);

#endif
