/* Where one turn's time went. */
#ifndef MORPION_SERVER_BOT_TURN_LOG_H
#define MORPION_SERVER_BOT_TURN_LOG_H

#include "server/bot/link.h"

typedef struct {
    int ply;
    int64_t left_ms;  /* on the clock when the server sent the turn */
    int64_t heard_us; /* when it came */
    int64_t think_us; /* in the program, with its start and any replay */
} TurnTimes;

/* Once the server has answered the move. Writes --log's line, and reports a move that was late. */
void turn_log(const Link *link, const TurnTimes *times, const char *move, Answer answer);

#endif
