/* Numbers on the command line. */
#ifndef MORPION_COMMON_NUMBER_H
#define MORPION_COMMON_NUMBER_H

#include <stdbool.h>
#include <stdlib.h>

enum { NUMBER_MAX = 2000000000 };

static inline bool number_read(const char *text, long min, long max, long *number) {
    char *end;
    *number = strtol(text, &end, 10);
    return end != text && !*end && *number >= min && *number <= max;
}

#endif
