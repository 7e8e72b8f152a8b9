/* What the lab notes of one game, by going through its moves again. */
#ifndef MORPION_SERVER_LAB_PLAYOUT_H
#define MORPION_SERVER_LAB_PLAYOUT_H

#include "server/lab/loops.h"
#include "server/programs/bout.h"

enum { LAB_MAX_PIECES = GAME_OPTION_SLOTS };

typedef struct {
    int landings;
    int points;   /* the mover's, on that ply */
    int conceded; /* the other side's, on that ply and in reply */
} PieceTally;

typedef struct {
    int lead_changes;
    int deficit; /* the most by which the winner trailed */
    Loop loop;
    PieceTally pieces[LAB_MAX_PIECES];
} Playout;

/* The game is over, and had no opening. The caller frees the result. */
Playout *playout_measure(const Bout *bout);

#endif
