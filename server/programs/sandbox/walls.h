/* Bubblewrap's arguments: all that a program can see. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_WALLS_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_WALLS_H

#include "server/programs/sandbox/sandbox.h"

typedef struct {
    char **items; /* then NULL */
    size_t count;
} Words;

/* They name the descriptors of orders.h, and end with the keeper's command. */
Words walls_describe(const Launch *launch, bool is_build);
void walls_free(Words *words);

#endif
