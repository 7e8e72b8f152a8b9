/* What the bot needs to know of a match, as a plain value that threads can hand each other. */
#ifndef MORPION_SERVER_BOT_VIEW_H
#define MORPION_SERVER_BOT_VIEW_H

#include <jansson.h>

#include "server/bot/bot.h"
#include "server/bot/program.h"

typedef char Square[PROGRAM_SQUARE_SIZE];

typedef struct {
    char id[BOT_ID_SIZE];
    json_int_t version;
    enum { VIEW_WAITING, VIEW_ACTIVE, VIEW_OVER } status;
    char side; /* 'x', 'o', or 0 without a seat */
    bool my_turn, timed;
    int ply;
    Square last_move; /* empty before the first */
    Square legal_moves[PROGRAM_MAX_MOVES];
    int legal_count;
    char opponents[256];
    char outcome[64]; /* once over: "won (line)", "aborted" */
    bool lost_on_time;
} View;

/* False unless `match` is a match of Ultimate. */
bool view_read(View *view, const json_t *match, const char *player_id);
/* Reads a match's list of moves, and returns how many there are. */
int view_read_history(Square history[PROGRAM_MAX_MOVES], const json_t *list);

#endif
