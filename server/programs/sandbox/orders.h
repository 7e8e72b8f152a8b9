/* What we and a sandbox's keeper (keeper/main.c) say to each other. Its arguments are the three
 * bounds, "build" or "play", and the command. It reports once that it is ready. From then on each
 * run is one Order and one Report, and the program is stopped between runs. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_ORDERS_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_ORDERS_H

#include <stdint.h>

#include "server/programs/line.h"

/* The descriptors that bubblewrap starts with. The keeper inherits those that it does not use. */
enum {
    SLOT_INPUT,  /* the program's */
    SLOT_OUTPUT, /* unused, and the same as the next */
    SLOT_LOG,    /* a file for bubblewrap's complaints, and at the end for the program's log */
    SLOT_GUARD,
    SLOT_ORDERS, /* a socket, whose end ends the sandbox */
    SLOT_FILTER, /* a file with the filter of system calls */
    SLOT_KEEPER, /* its executable */
    SLOT_CORES,  /* a file that says how many cores there seem to be */
    SLOT_NEWS,   /* where bubblewrap tells the keeper's id */
    SLOT_GO_ON,  /* where it waits for us to map its users */
    SLOT_COUNT,
};

enum { SANDBOX_USER = 65534 }; /* nobody, and the group of that number */

/* A program is starved when it has waited this long in one run, and so many times its charge. */
enum { STARVED_US = 5000000, STARVED_TIMES = 20 };

#define NO_BUDGET INT64_MAX

typedef struct {
    int64_t run;       /* from 1. The same number again changes the budget, if that run goes on */
    int64_t budget_us; /* how much more it may be charged */
    int64_t core;
} Order;

typedef enum {
    REPORT_READY,
    REPORT_LINE,
    REPORT_OUT_OF_TIME,
    REPORT_MUTE,    /* it has closed its output, and lives on */
    REPORT_STARVED, /* the machine has hardly let it run */

    /* After these it is dead, and every later run has the same report. */
    REPORT_ENDED,
    REPORT_OVER_MEMORY,
    REPORT_OVER_PROCESSES,
    REPORT_OVER_FILES,
    REPORT_TROUBLE,
} ReportKind;

typedef struct {
    ReportKind kind;
    bool has_ended;               /* by itself, which may have been of a bound */
    int wait_status;              /* if so */
    int64_t charged_us;           /* in all runs */
    char text[PROGRAM_LINE_SIZE]; /* its line, or what the trouble is */
} Report;

#endif
