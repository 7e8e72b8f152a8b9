/* Whether a file is still the one that its side file describes. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_NDJSON_SURVEY_H
#define MORPION_SERVER_PROGRAMS_PULL_NDJSON_SURVEY_H

#include <sys/types.h>

#include "server/programs/pull/ndjson/side_file.h"

typedef enum {
    FILE_INTACT,    /* it may go on with records that were added after the last save */
    FILE_SHORTENED, /* it begins as it did, but has lost lines */
    FILE_FOREIGN,   /* edited, or replaced */
} Verdict;

typedef struct {
    Verdict verdict;
    Contents contents;
    off_t size;         /* up to the end of its last whole record */
    bool lacks_newline; /* after that record */
} Survey;

/* Reads the whole file. */
bool survey_file(const Copy *copy, const Contents *expected, Survey *survey);

#endif
