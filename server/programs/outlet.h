/* A place that a bot or a host writes lines to as it plays. A line that is lost must cost no match,
 * so it says so once, plays on, and fails at its end. */
#ifndef MORPION_SERVER_PROGRAMS_OUTLET_H
#define MORPION_SERVER_PROGRAMS_OUTLET_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    const char *name; /* for the complaint */
    int descriptor;
    atomic_bool has_failed;
} Outlet;

__attribute__((format(printf, 2, 3))) void outlet_print(Outlet *outlet, const char *format, ...);

#endif
