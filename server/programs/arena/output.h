/* A file that the arena writes lines to. It is left as it was until the first write. False has told
 * the user why. */
#ifndef MORPION_SERVER_PROGRAMS_ARENA_OUTPUT_H
#define MORPION_SERVER_PROGRAMS_ARENA_OUTPUT_H

#include <stdio.h>
#include <sys/types.h>

#include "common/buffer.h"

typedef struct {
    const char *flag, *path; /* without a path, the user has not asked for it */
    off_t kept;              /* how much of what it holds comes before our lines */
    FILE *file;              /* NULL until it is opened */
    bool has_begun;
    Buffer unwritten; /* the caller adds to this */
} Output;

/* Whether the first write would replace anything, or add to it. */
bool output_holds_lines(const Output *output);
/* Opens a file that exists, to be read and then added to. No other arena may be writing it. */
bool output_reopen(Output *output);
bool output_write(Output *output);
/* What is unwritten is dropped. */
bool output_close(Output *output);

#endif
