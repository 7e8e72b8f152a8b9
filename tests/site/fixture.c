#include "tests/site/fixture.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/features/list.h"
#include "server/site/service/opening.h"

Site *site;
char site_path[512];

void fixture_open(void) {
    char error[STORE_ERROR_SIZE];
    const char *folder = getenv("TMPDIR");
    snprintf(site_path, sizeof site_path, "%s/site-XXXXXX", folder ? folder : "/tmp");
    close(mkstemp(site_path));
    cr_assert_geq(sodium_init(), 0);
    site_add_features(FEATURES);
    site = site_new(false);
    EACH_FEATURE_WITH (start, feature)
        cr_assert(feature->start(site, (const char *[FEATURE_MAX_FLAGS]){0}, error), "%s", error);
    cr_assert(site_open(site, site_path, error), "%s", error);
}

void fixture_close(void) {
    site_close(site);
    unlink(site_path);
}

static void decide(Write *write, Txn *txn) {
    Step *step = CONTAINER_OF(write, Step, write);
    step->decide(step, txn);
}

static void done(Write *write) {
    sem_post(&CONTAINER_OF(write, Step, write)->done);
}

Step *submit(Step *step) {
    sem_init(&step->done, 0, 0);
    step->write =
        (Write){decide,         done,
                &step->problem, step->lane,
                step->owner,    step->awake_ms ? step->awake_ms : play_clock_awake_ms(site->clock)};
    cr_assert(writer_submit(site->writer, &step->write));
    return step;
}

ProblemCode await(Step *step) {
    sem_wait(&step->done);
    return step->problem.code;
}
