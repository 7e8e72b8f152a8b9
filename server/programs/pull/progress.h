/* What a pull says on standard error while it runs. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_PROGRESS_H
#define MORPION_SERVER_PROGRAMS_PULL_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Call it as often as you like. A terminal has one line that is written over, and a log gets a line
 * every ten seconds. `share` is how much of the work is done, from 0 to 1. */
void progress_show(const char *activity, int64_t records, double share);
/* Takes the terminal's line away. */
void progress_clear(void);

/* A line that stays. Control characters are replaced, since it may quote a server. Returns false,
 * for the callers that fail with it. */
__attribute__((format(printf, 1, 2))) bool progress_say(const char *format, ...);

#endif
