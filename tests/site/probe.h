/* A feature that only listens, and has one kind of work that does nothing. */
#ifndef MORPION_TESTS_SITE_PROBE_H
#define MORPION_TESTS_SITE_PROBE_H

#include "tests/site/fixture.h"

enum { MOST_HEARD = 32, PROBE_WORK = 40 };

/* Since the last EXPECT_HEARD. */
extern Event heard[MOST_HEARD];
extern int heard_count;
extern sem_t probe_worked;

Feature *probe_new(void);
/* Opens a site with the probe as its first feature, and has the writer take one step. */
void probe_run(void (*decide)(Step *step, Txn *txn));
PlayerRecord probe_add_player(Txn *txn, const char *name);

#define EXPECT_HEARD(...)                                                                          \
    expect_heard((EventKind[]){__VA_ARGS__}, sizeof((EventKind[]){__VA_ARGS__}) / sizeof(EventKind))
void expect_heard(const EventKind *kinds, size_t count);

#endif
