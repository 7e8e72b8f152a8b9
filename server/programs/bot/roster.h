/* The players of a roster's answer, each with the program that is named after their id. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_ROSTER_H
#define MORPION_SERVER_PROGRAMS_BOT_ROSTER_H

#include "api/problem.h"
#include "api/unicode.h"
#include "server/programs/bot/account.h"
#include "server/programs/building/building.h"

/* What a bot's launch comes from. */
typedef struct {
    char *path;
    const Build *build;
    Launch launch;
} PupilProgram;

typedef struct {
    Bot *bots;
    PupilProgram *programs; /* at first, one for each bot */
    int count, program_count;
    json_t *rows; /* which own the tokens */
    bool lacks_tokens;
    Builder *builder;
} Roster;

/* `file` is that answer, in JSON or CSV. Rows without a token or a program are reported and left
 * out. `roster` has only its builder so far, and needs roster_free either way. */
bool roster_read(Span file, const char *folder, const BotSettings *settings, Roster *roster,
                 Problem *problem);
/* On all cores, after sandbox_check. A row whose program is not ready is reported and left out. */
void roster_build(Roster *roster, const Bounds *bounds);
void roster_free(Roster *roster);

#endif
