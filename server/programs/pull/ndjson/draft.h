/* A file beside the copy that takes its real name only once it is whole, and on the disk. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_NDJSON_DRAFT_H
#define MORPION_SERVER_PROGRAMS_PULL_NDJSON_DRAFT_H

#include <stdio.h>

#include "server/programs/pull/copy.h"

typedef struct {
    const Copy *copy;
    Buffer path;
    FILE *stream;
    bool is_published;
} Draft;

/* Its name is the copy's and `suffix`, so a draft that a kill left behind is written over. It has
 * the copy's permissions. */
bool draft_open(Draft *draft, const Copy *copy, const char *suffix);
bool draft_add_line(Draft *draft, const char *text);
/* Renames it to the copy's name and `suffix`. */
bool draft_publish(Draft *draft, const char *suffix);
/* Removes it unless it was published. Takes one that is all zeroes, or failed to open. */
void draft_close(Draft *draft);

#endif
