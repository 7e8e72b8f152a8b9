/* How much one player, or else one address, may ask for. Each check passes if the limits are
 * lifted, and sets the problem when it fails. */
#ifndef MORPION_SERVER_SITE_CALLS_LIMITS_H
#define MORPION_SERVER_SITE_CALLS_LIMITS_H

#include "server/site/calls/call.h"

typedef enum {
    RATE_REGISTRATIONS,
    RATE_PASSWORDS, /* by address */
    RATE_GUESSES,   /* by address and name, so that nobody can lock another out */
    RATE_ACCOUNT,
    RATE_TOURNAMENTS,
    RATE_ANALYSIS,
    RATE_REVIEWS,
    RATE_ROSTERS,
    RATE_RULINGS, /* corrections and disqualifications */
    RATE_TOURNAMENT_CHANGES,
} Rate;

/* `name` is for RATE_GUESSES, and `units` is 1 but for a roster's accounts and analysis, which
 * counts tenths of a second.
 */
bool limits_spend(Call *call, Rate rate, const char *name, int units);

/* For a long poll, a stream or an export. The place is given back when the call is freed. */
bool limits_take_place(Call *call);

#endif
