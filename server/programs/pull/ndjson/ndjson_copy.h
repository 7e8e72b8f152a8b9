/* A copy in NDJSON, with a record on each line and nothing else. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_NDJSON_NDJSON_COPY_H
#define MORPION_SERVER_PROGRAMS_PULL_NDJSON_NDJSON_COPY_H

#include "server/programs/pull/copy.h"

extern const CopyKind COPY_IN_NDJSON;

#endif
