/* A place that the bot writes lines to as it plays. A line that is lost must cost no match, so the
 * bot says so once, plays on, and fails at its end. */
#ifndef MORPION_SERVER_BOT_OUTLET_H
#define MORPION_SERVER_BOT_OUTLET_H

#include <stdatomic.h>

typedef struct {
    const char *name; /* for the complaint */
    int descriptor;
    atomic_bool has_failed;
} Outlet;

/* From any thread. */
__attribute__((format(printf, 2, 3))) void outlet_print(Outlet *outlet, const char *format, ...);

#endif
