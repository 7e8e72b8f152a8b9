/* What a program is charged: the time in which it worked or slept, but not that in which it wanted
 * its core and something else had it. That is its processor time, or the time that passed less its
 * wait for the core, whichever is more.
 *
 * Linux tells of a wait only when it is over. So while the program is busy only its processor time
 * is certain, and the rest is settled when it is next found asleep, or answers. What is settled
 * stays so: a program cannot win back its sleep by making its own threads wait for each other. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_METER_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_METER_H

#include <stdbool.h>
#include <stdint.h>

/* The keeper looks at a running program at least this often. */
enum { LONGEST_LOOK_US = 15000 };

/* The time between two looks. */
typedef struct {
    int64_t passed_us, cpu_us, waited_us;
    bool hides_work;  /* a process has ended, or may have, and taken its processor time with it */
    bool hides_waits; /* a thread has ended, and taken the record of its waits with it */
    bool ends_busy;
} Interval;

/* All zeroes has charged nothing. */
typedef struct {
    int64_t settled_us;
    Interval open; /* the sum of those since */
} Meter;

void meter_add(Meter *meter, Interval interval);

static inline int64_t meter_charged_us(const Meter *meter) {
    return meter->settled_us + meter->open.cpu_us;
}

#endif
