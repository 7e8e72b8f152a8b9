/* The file of --out. It is left as it was until the run has shown that it can go ahead. */
#ifndef MORPION_SERVER_ARENA_OUT_FILE_H
#define MORPION_SERVER_ARENA_OUT_FILE_H

#include <stdio.h>

#include "server/arena/bout.h"

typedef struct {
    const char *path; /* NULL keeps nothing */
    FILE *file;       /* from the first write on */
    Buffer unwritten;
} OutFile;

/* Only to memory. */
void out_file_add(OutFile *out, const Bout *bout);
/* Whether the next write would destroy what an earlier run has left. */
bool out_file_has_earlier_games(const OutFile *out);
/* Writes what was added. The first games replace what the file held. False has told the user why,
 * here and below. */
bool out_file_write(OutFile *out);
/* Drops what was not written. */
bool out_file_close(OutFile *out);

#endif
