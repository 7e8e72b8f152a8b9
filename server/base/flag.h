/* A flag of the command line. */
#ifndef MORPION_SERVER_BASE_FLAG_H
#define MORPION_SERVER_BASE_FLAG_H

#include <stdbool.h>

/* Each is also an environment variable: --no-rate-limit is MORPION_NO_RATE_LIMIT. */
typedef struct {
    const char *name;
    const char *value_name; /* NULL for a switch */
    const char *help;
    const char *fallback;
    bool required, is_list;
    bool is_repeatable; /* its values are joined with spaces */
} Flag;

#endif
