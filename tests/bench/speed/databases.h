/* Morpion servers on databases of a given size. Filled ones are kept from run to run. */
#ifndef MORPION_TESTS_BENCH_SPEED_DATABASES_H
#define MORPION_TESTS_BENCH_SPEED_DATABASES_H

#include "tests/bench/speed/bench.h"
#include "tests/bench/speed/process.h"

typedef struct {
    char text[1200];
} Path;

/* Makes the data folder and takes it for this run alone. */
void databases_open(const Bench *bench);
/* Removes all but the filled ones. */
void databases_close(const Bench *bench);

/* Fills it if this format of the database has none yet. */
Path databases_filled(const Bench *bench, long matches);
/* This run's copy of that, for servers to change; for 0 matches, a new one each time. */
Path databases_scratch(const Bench *bench, long matches);
/* For another file of this run, which databases_close removes. */
Path databases_scratch_file(const Bench *bench, const char *name);
/* The URL of an empty site on the PostgreSQL that was given. */
Path databases_new_schema(const Bench *bench);

Process databases_serve(const Bench *bench, const Path *database);

#endif
