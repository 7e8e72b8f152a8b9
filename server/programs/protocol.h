/* What a program is told each turn, and how its answer is read. */
#ifndef MORPION_SERVER_PROGRAMS_PROTOCOL_H
#define MORPION_SERVER_PROGRAMS_PROTOCOL_H

#include "server/programs/program.h"

typedef enum { PROTOCOL_CODINGAME, PROTOCOL_JSON } Protocol;
extern const char *const PROTOCOL_NAMES[];

/* `game` is NULL for one that this release does not know, as a newer server may have. */
bool protocol_plays(Protocol protocol, const Game *game);
/* The id of the first game that it plays, for messages. */
const char *protocol_first_game(Protocol protocol);

/* CodinGame's turn. `last_move` is the opponent's, or NULL if there is none. The other protocol's
 * is a line of JSON, for program_tell. */
ProgramStatus protocol_ask_codingame(Program *program, const char *last_move,
                                     const char *const legal_moves[], int count);

/* As program_await_line, and sets `move`. Whether that is legal is for the caller to find out. */
ProgramStatus protocol_await_move(Program *program, Protocol protocol, int64_t timeout_ms,
                                  int wake);
/* If it is not. `reason` may be NULL. */
ProgramStatus protocol_refuse_move(Program *program, Protocol protocol, const char *reason);

/* Begins the advice for a CodinGame program that has answered an opening with a move of its own. */
#define PROTOCOL_OWN_BOARD                                                                         \
    "It keeps its own board, and this protocol can only lead a program through an opening by "     \
    "offering it one move at a time. Have it play one of the moves that it is offered, or speak "  \
    "the json protocol"

#endif
