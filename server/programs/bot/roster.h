/* The players of a roster's answer, each with the program that is named after their id. */
#ifndef MORPION_SERVER_PROGRAMS_BOT_ROSTER_H
#define MORPION_SERVER_PROGRAMS_BOT_ROSTER_H

#include "api/problem.h"
#include "api/unicode.h"
#include "server/programs/bot/account.h"

typedef struct {
    Bot *bots;
    int count;
    json_t *rows; /* which own the tokens */
    bool lacks_tokens;
} Roster;

/* `file` is that answer, in JSON or CSV. Rows without a token or a program are reported and left
 * out. It needs roster_free either way. */
bool roster_read(Span file, const char *folder, const BotSettings *settings, Roster *roster,
                 Problem *problem);
void roster_free(Roster *roster);

#endif
