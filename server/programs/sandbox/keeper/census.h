/* One look at all the processes and threads of the program, through the sandbox's own /proc. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_CENSUS_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_CENSUS_H

#include <stdbool.h>
#include <stdint.h>

#include "server/programs/sandbox/keeper/meter.h"

typedef struct {
    int id, process;   /* equal in the first thread of a process */
    int waits;         /* the file that tells the next, which the latest census keeps open */
    int64_t waited_us; /* for a core, in all its life */
    int64_t cpu_us;    /* of the whole process, with threads that have ended; in its first thread */
} Thread;

typedef struct {
    Thread *threads; /* those of a process are together */
    int count, room;
    int last_id; /* they are given out in order, so this tells of threads that were never seen */
    bool is_stopped;
    int64_t keeper_waited_us;
} Census;

/* Once, before any census with that much room. False, with errno, if /proc cannot be read. */
bool census_prepare(int room);

/* It takes over the open files of the one before. False as above. */
bool census_take(Census *census, Census *before, bool is_stopped);

/* Sets what the two censuses tell of the time between them. */
void census_compare(const Census *before, const Census *after, Interval *interval);

/* Whether any thread has or wants the core. */
bool census_is_busy(const Census *census);

/* Whether the processes hold more than that together, leaving out files. */
bool census_holds_more(const Census *census, int64_t limit_kb);

/* How many processes the machine has killed for want of memory. */
int64_t census_machine_kills(void);

#endif
