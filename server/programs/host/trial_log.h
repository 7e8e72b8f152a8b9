/* The log of a trial, which is all that a program's author learns of it. It begins with the verdict
 * and any advice, and goes on with what the build and the program wrote. */
#ifndef MORPION_SERVER_PROGRAMS_HOST_TRIAL_LOG_H
#define MORPION_SERVER_PROGRAMS_HOST_TRIAL_LOG_H

#include "server/programs/bout.h"
#include "server/programs/building/building.h"

typedef struct {
    const Build *build;
    Side side;             /* the program's */
    const Bout *bout;      /* NULL unless the program has played */
    int64_t first_move_ms; /* what it had for its first move */
    int capped_turn_ms;    /* the most that it had for a turn, if the event gives more; else 0 */
    bool was_cut_short;    /* it has thought for so long that the game was left there */
} TrialFacts;

/* Valid UTF-8, of SANDBOX_LOG_SIZE at most. The caller frees it. */
char *trial_log_write(const TrialFacts *facts);

#endif
