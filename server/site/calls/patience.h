/* Waiting for due work: the call looks at the store again and again, at growing intervals. That
 * holds up nobody, and it does not matter which server does the work. */
#ifndef MORPION_SERVER_SITE_CALLS_PATIENCE_H
#define MORPION_SERVER_SITE_CALLS_PATIENCE_H

#include "server/site/calls/call.h"

typedef struct { /* starts as all zeroes */
    int64_t waited_ms;
} Patience;

/* Runs `look` again a little later. False if it has waited `longest_ms`, or no work can be done. */
bool patience_wait(Patience *patience, Call *call, int64_t longest_ms, Step look);
/* The same after a write, whose answer promises its effect. It answers 503 instead of false. */
void patience_await_effect(Patience *patience, Call *call, Step look);

#endif
