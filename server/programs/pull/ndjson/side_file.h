/* FILE.pull, which says whose copy FILE is, and what it held when it was last saved. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_NDJSON_SIDE_FILE_H
#define MORPION_SERVER_PROGRAMS_PULL_NDJSON_SIDE_FILE_H

#include "server/programs/pull/copy.h"

#define SIDE_FILE_SUFFIX ".pull"

/* A summary of the lines of a file. */
typedef struct {
    int64_t lines, highest_seq;
    int64_t checksum, first_checksum; /* of all lines, and of the first */
    int64_t doubted_lines;            /* so many, from the first, are from before a restore */
    bool may_repeat;                  /* some match may have two lines */
    int64_t change;                   /* to go on from */
} Contents;

int64_t checksum_of(const Record *record);
void contents_add(Contents *contents, const Record *record);

typedef struct {
    bool exists;
    Origin origin;
    /* There are two while the file is being replaced, since a kill may leave either. */
    Contents contents[2];
    int contents_count;
} SideFile;

bool side_file_read(const Copy *copy, SideFile *side);
/* With the copy's origin. `next` may be NULL. */
bool side_file_write(const Copy *copy, const Contents *contents, const Contents *next);

#endif
