/* One player whom the bot plays for, the settings that all its players share, and where it writes.
 * Every thread of that player has this. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_ACCOUNT_H
#define MORPION_SERVER_PROGRAMS_BOT_ACCOUNT_H

#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>

#include "server/programs/bot/organisers.h"
#include "server/programs/client.h"
#include "server/programs/outlet.h"
#include "server/programs/protocol.h"

enum { BOT_ID_SIZE = 64 };

typedef struct {
    const char *server; /* a URL without a trailing slash */
    Protocol protocol;
    const char *wrap;   /* see program_start */
    int untimed_turn_s; /* how long a program may think in a match without a clock */
    Outlet *out;        /* for each match's beginning and end */
    Outlet *log;        /* for each turn's times; its descriptor is -1 without --log */

    const Game *game; /* the only one to accept, or NULL */
    json_t *friends;  /* folded names, as the keys of an object; NULL accepts anybody */
    int min_turn_ms;
    int max_games, abort_after_s; /* 0 for no limit */
    char *seek;                   /* a body for matchmaking, or NULL */

    /* Only for a class. */
    Organisers *organisers; /* NULL for a single player */
    int cores;
} BotSettings;

typedef struct {
    const BotSettings *settings;
    const char *token;
    char **command;
    const Launch *launch;              /* in place of that, for a row of a class */
    char prefix[RECORD_NAME_SIZE + 2]; /* of its lines, if it is one of several */
    const char *wanted_id;             /* the player whose token it must be, or NULL for any */

    /* bots_run sets the rest. */
    pthread_t thread; /* which reads its stream */
    int stop;         /* an eventfd that is never read: once written, each of its threads sees it */
    char player_id[BOT_ID_SIZE];
    atomic_bool failed;
    atomic_bool keeps_own_board; /* so it cannot be led through an opening */
} Bot;

/* As log_line, about one match. */
__attribute__((format(printf, 3, 4))) void bot_report(const Bot *bot, const char *match,
                                                      const char *format, ...);

/* Its waits end when the bot stops. */
Client *bot_new_client(Bot *bot);

#endif
