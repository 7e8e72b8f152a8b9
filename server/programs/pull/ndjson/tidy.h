/* Leaves one line for each match, its latest, and sets aside what a restore undid. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_NDJSON_TIDY_H
#define MORPION_SERVER_PROGRAMS_PULL_NDJSON_TIDY_H

#include "server/programs/pull/ndjson/side_file.h"

/* The file is saved, and `contents` describes it, before and after. `old_lines` is how many lines
 * it had before this pull. It counts what was added, changed and undone in the copy's tally. */
bool tidy_file(Copy *copy, Contents *contents, int64_t old_lines);

#endif
