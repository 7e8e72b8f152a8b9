#include "tests/site/probe.h"

#include <stdio.h>

#include "server/site/players/accounts.h"

Event heard[MOST_HEARD];
int heard_count;
sem_t probe_worked;

static void listen_to(Txn *txn, const Event *event) {
    (void)txn;
    cr_assert_lt(heard_count, MOST_HEARD);
    if (event->kind != EVENT_SITE_RETURNED) /* a new site's first start counts as that */
        heard[heard_count++] = *event;
}

static bool work_once(Txn *txn, Work *work) {
    (void)txn, (void)work;
    sem_post(&probe_worked);
    return false;
}

Feature *probe_new(void) {
    static Feature probe = {"probe", .work = {{PROBE_WORK, "the probe", work_once, "once"}}};
    for (EventKind kind = 0; kind < EVENT_COUNT; kind++)
        probe.on[kind] = listen_to;
    return &probe;
}

void probe_run(void (*decide)(Step *step, Txn *txn)) {
    sem_init(&probe_worked, 0, 0);
    features_add(probe_new());
    fixture_open();
    cr_assert_eq(await(submit(&(Step){decide, LANE_OTHER})), 0);
}

PlayerRecord probe_add_player(Txn *txn, const char *name) {
    PlayerRecord player = {0};
    snprintf(player.person.name, sizeof player.person.name, "%s", name);
    cr_assert(account_register(txn, &player));
    account_add_token(txn, &player.person, name,
                      ORIGIN_REGISTRATION); /* without one, they could offer nothing */
    return player;
}

void expect_heard(const EventKind *kinds, size_t count) {
    cr_expect_eq((size_t)heard_count, count, "%d events, where %d was to be first", heard_count,
                 kinds[0]);
    for (size_t i = 0; i < count; i++)
        cr_expect_eq(heard[i].kind, kinds[i], "heard %d, not %d", heard[i].kind, kinds[i]);
    heard_count = 0;
}
