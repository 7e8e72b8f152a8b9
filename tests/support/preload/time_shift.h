/* The controls of time_shift.c. */
#ifndef MORPION_TESTS_PRELOAD_TIME_SHIFT_H
#define MORPION_TESTS_PRELOAD_TIME_SHIFT_H

#include <stdint.h>

typedef struct {
    _Atomic int64_t date_s, steady_s;
    _Atomic int64_t asleep_s; /* which only the time since the boot counts */
} TimeShift;

#endif
