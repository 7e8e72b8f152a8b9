/* What a test and the library that it preloads into the server share, through a mapped file. */
#ifndef MORPION_TESTS_PRELOAD_TIME_SHIFT_H
#define MORPION_TESTS_PRELOAD_TIME_SHIFT_H

#include <stdint.h>

#define TIME_SHIFT_VARIABLE "TIME_SHIFT_FILE"

typedef struct {
    _Atomic int64_t date_s, steady_s;
} TimeShift;

#endif
