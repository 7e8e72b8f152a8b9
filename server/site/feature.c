#include "server/site/feature.h"

#include <stdlib.h>
#include <sys/param.h>

#include "server/base/log.h"

enum { MAX_FEATURES = 32, MAX_WORK_NUMBER = 63 };

static const Feature *added[MAX_FEATURES + 1];
static int added_count;
static const WorkKind *work_kinds[MAX_WORK_NUMBER + 1];

/* A release refuses a database that may hold kinds of work with higher numbers than its own. */
static Term work_terms[] = {{"kinds of work"}, {0}};
static const Schema WORK_SCHEMA = {.terms = work_terms};

void nothing(Txn *txn, const Event *event) {
    (void)txn, (void)event;
}

static void require(bool holds, const Feature *feature, const char *fault, int number) {
    if (holds)
        return;
    log_line("the feature \"%s\" %s %d", feature->name, fault, number);
    abort();
}

static void add_work_kind(const Feature *feature, const WorkKind *kind) {
    int number = kind->number;
    require(number <= MAX_WORK_NUMBER && !work_kinds[number], feature,
            "must choose another number for its kind of work", number);
    require(kind->limit, feature, "declares no limit for its kind of work", number);
    work_kinds[number] = kind;
    work_terms->highest = MAX(work_terms->highest, number);
}

void features_add(const Feature *feature) {
    require(added_count < MAX_FEATURES, feature, "is past the limit of", MAX_FEATURES);
    for (EventKind kind = 0; kind < EVENT_COUNT; kind++)
        require(feature->on[kind], feature, "does not answer the EventKind", (int)kind);
    for (int i = 0; i < FEATURE_MAX_WORK_KINDS && feature->work[i].step; i++)
        add_work_kind(feature, &feature->work[i]);
    if (!added_count)
        schema_add(&WORK_SCHEMA);
    if (feature->schema)
        schema_add(feature->schema);
    added[added_count++] = feature;
}

const Feature *const *features(void) {
    return added;
}

void features_tell(Txn *txn, Event event) {
    for (int i = 0; i < added_count; i++)
        added[i]->on[event.kind](txn, &event);
}

const WorkKind *features_work_kind(int number) {
    return number >= 0 && number <= MAX_WORK_NUMBER ? work_kinds[number] : NULL;
}
