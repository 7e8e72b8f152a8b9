/* Whether the program is within its bounds. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_WATCH_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_WATCH_H

#include "server/programs/sandbox/keeper/census.h"
#include "server/programs/sandbox/keeper/tail.h"
#include "server/programs/sandbox/orders.h"

typedef struct {
    Bounds bounds;
    bool is_build;      /* its folder is then held in memory too */
    int64_t sources_kb; /* what that held before the build */
} Watch;

/* Just before the program first runs. */
void watch_begin(Watch *watch);

/* REPORT_READY if it is within them all. */
ReportKind watch_check(const Watch *watch, const Census *census);

/* For a program that has crashed between two censuses: the bound that it seems to have died of,
 * or REPORT_ENDED. It has lost anyway, so a wrong guess changes only the wording. */
ReportKind watch_guess_cause(const Watch *watch, const Census *before, const Census *after,
                             const Tail *log);

#endif
