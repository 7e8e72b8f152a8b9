/* `morpion bot`: plays a player's Ultimate matches with a CodinGame program. The main thread reads
 * the player's event stream, and each match has a thread and a process of its own. */
#ifndef MORPION_SERVER_BOT_BOT_H
#define MORPION_SERVER_BOT_BOT_H

#include <stdatomic.h>
#include <stdbool.h>

enum { BOT_ID_SIZE = 64 };

typedef struct {
    const char *server; /* a URL without a trailing slash */
    const char *token;
    char *const *command;
    int untimed_turn_s; /* how long the program may think in a match without a clock */
    int stop;           /* an eventfd that is never read: once written, every thread sees it */
    /* bot_run sets the rest. */
    char player_id[BOT_ID_SIZE];
    atomic_bool failed;
} Bot;

/* Returns once `stop` is written and no program is left. False has told the user why. */
bool bot_run(Bot *bot);

#endif
