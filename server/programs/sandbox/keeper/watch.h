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

/* Threads that start and end between two censuses are never counted, but their ids tell how many
 * there can have been at once. */
bool watch_may_have_missed_threads(const Watch *watch, const Census *before, const Census *after);

/* For a program that has crashed: the bound that its last words speak of, or REPORT_ENDED. */
ReportKind watch_read_last_words(const Watch *watch, const Tail *log);

#endif
