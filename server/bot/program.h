/* A child process that plays one match of Ultimate in CodinGame's protocol. Squares are named as
 * everywhere else, "a1" to "i9". Any number may run at once, each used by one thread at a time. */
#ifndef MORPION_SERVER_BOT_PROGRAM_H
#define MORPION_SERVER_BOT_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum { PROGRAM_SQUARE_SIZE = 3, PROGRAM_MAX_MOVES = 81, PROGRAM_NO_TIMEOUT = -1 };

typedef enum {
    PROGRAM_OK,
    PROGRAM_NOT_STARTED,
    PROGRAM_CRASHED, /* it ended, with whatever status */
    PROGRAM_TIMED_OUT,
    PROGRAM_UNREADABLE,
    PROGRAM_ILLEGAL, /* it named a square that was not offered */
    PROGRAM_WOKEN,   /* only from program_await */
} ProgramStatus;

/* All zeroes is a program that does not run. */
typedef struct {
    char square[PROGRAM_SQUARE_SIZE]; /* the answer, after PROGRAM_OK or PROGRAM_ILLEGAL */
    char error[256];                  /* after a failure; it reads on from "the program " */
    pid_t pid;
    /* The rest is private. */
    int input[2], output;
    bool offered[PROGRAM_MAX_MOVES];
    char unread[512], line[64];
    size_t unread_from, unread_to, line_size;
} Program;

/* Whether `name` is an executable file, looked up on PATH as program_start would. */
bool program_exists(const char *name);

/* `command` ends with NULL. The program gets a process group of its own, default signal handling,
 * our standard error, no other descriptor, and our environment without MORPION_TOKEN. */
ProgramStatus program_start(Program *program, char *const command[]);

/* Plays a turn. `last_move` is the opponent's, or NULL if there is none. */
ProgramStatus program_play(Program *program, const char *last_move, const char *const legal_moves[],
                           int count, int64_t timeout_ms);

/* The two halves of program_play, for a caller with more to watch. The wait ends early with
 * PROGRAM_WOKEN when `wake` (a descriptor, or -1) is readable, and may then be taken up again. */
ProgramStatus program_ask(Program *program, const char *last_move, const char *const legal_moves[],
                          int count);
ProgramStatus program_await(Program *program, int64_t timeout_ms, int wake);

/* Kills its process group and reaps it. Does nothing if it does not run. */
void program_stop(Program *program);

#endif
