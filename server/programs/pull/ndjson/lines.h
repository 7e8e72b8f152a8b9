/* Reads a copy's lines, past what an editor adds when it saves them again: a byte-order mark, CRs,
 * spaces at their ends, and empty lines. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_NDJSON_LINES_H
#define MORPION_SERVER_PROGRAMS_PULL_NDJSON_LINES_H

#include <stdio.h>
#include <sys/types.h>

#include "server/programs/pull/copy.h"

typedef struct {
    const Copy *copy;
    FILE *stream;
    char *storage;
    size_t capacity;
    int error;

    /* The present line. */
    const char *text;
    size_t size;
    off_t start, end; /* in the file: of `text`, and of all that has been read */
    bool has_newline;
} Lines;

Lines lines_open(const Copy *copy);
/* False at the end, on an error, and once the pull is interrupted. */
bool lines_next(Lines *lines);
/* False after an error or an interruption. */
bool lines_close(Lines *lines);

#endif
