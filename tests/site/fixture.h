/* A real site, whose writer is given steps that a request could not make. */
#ifndef MORPION_TESTS_SITE_FIXTURE_H
#define MORPION_TESTS_SITE_FIXTURE_H

#include <criterion/criterion.h>
#include <semaphore.h>

#include "server/site/commit/writer.h"

/* One for all: Criterion leaks when the tests of a program have different timeouts. */
#define SITE_TIMEOUT_S 100

extern Site *site;
extern char site_path[512];

void fixture_open(void);
void fixture_close(void);

typedef struct Step Step;
struct Step {
    void (*decide)(Step *step, Txn *txn);
    WriteLane lane;
    uint64_t owner;
    int64_t value;
    int64_t awake_ms; /* 0 for now */
    Write write;
    Problem problem;
    sem_t done;
};

Step *submit(Step *step);
ProblemCode await(Step *step);

#endif
