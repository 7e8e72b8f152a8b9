/* What the commands that play have in common. Flags are checked by the API's own tables, and so in
 * its words. False has told the user why. */
#ifndef MORPION_SERVER_COMMANDS_PLAY_FLAGS_H
#define MORPION_SERVER_COMMANDS_PLAY_FLAGS_H

#include "api/problem.h"
#include "common/buffer.h"
#include "db/records.h"
#include "server/commands/command.h"
#include "server/programs/building/building.h"

#define OPTIONS_FLAG                                                                               \
    {                                                                                              \
        "options", "TEXT",                                                                         \
            "the game's options, as tiebreak=most_boards or 'points=5 effects.veil=blank'", ""     \
    }
#define CLOCK_FLAG(help)                                                                           \
    { "clock", "TEXT", help ", as per_move_ms=150,first_move_extra_ms=2000" }
#define JOBS_FLAG(fallback)                                                                        \
    { "jobs", "N", "games to play at once, or 'all' for one on each core", fallback }

/* From --game, --options and --clock, where the command has them. The default is the first game. */
bool play_flags_settings(const Arguments *arguments, MatchSettings *settings);
/* Turns "a=1 b=x,y" into the form "&a=1&b=x,y". The caller frees it. */
char *play_flags_form(const char *text, const char *separators);
bool play_flags_jobs(const Arguments *arguments, int *jobs);
/* From --languages; or NULL. */
Builder *play_flags_builder(const Arguments *arguments);
/* A whole file. Returns NULL, or why it cannot be read, and tells the user nothing. */
const char *play_flags_read(const char *path, Buffer *content);
/* The whole file that a flag names. */
bool play_flags_file(const Arguments *arguments, const char *flag, Buffer *content);
/* Whether the file that a flag names, if any, could be written later. It is left as it is. */
bool play_flags_can_write(const Arguments *arguments, const char *flag);
bool play_flags_refuse(const char *flag, const Problem *problem);
/* For the reason in errno. */
bool play_flags_refuse_write(const Arguments *arguments, const char *flag);

#endif
