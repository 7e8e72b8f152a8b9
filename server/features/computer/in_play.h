/* The engine gives no advice on a match that counts: a rated one, or a tournament's. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_IN_PLAY_H
#define MORPION_SERVER_FEATURES_COMPUTER_IN_PLAY_H

#include "server/site/state/reading.h"

typedef enum {
    ADVICE_ANALYSIS,
    ADVICE_REVIEW,
    ADVICE_OPENING, /* the computer's play after one that the player chose */
} AdviceKind;

typedef struct {
    AdviceKind kind;
    const Match *match; /* only its game and options matter */
    const char *moves;  /* legal from its start, and separated by spaces */
} Advice;

/* If one of the player's matches forbids it, sets the problem and returns that match, held for the
 * caller. Otherwise NULL. */
Snapshot *in_play_refuse(Reading *reading, PlayerKey player, const Advice *advice);

#endif
