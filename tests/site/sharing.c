/* The races that the cache and the hub exist to settle, played out one step at a time. */
#include <criterion/criterion.h>

#include "db/matches.h"
#include "server/site/state/hub.h"

static Snapshot *version_of(int64_t key, int64_t version) {
    MatchRecord record = {.key = key, .id = "m", .version = version};
    match_record_add_person(&record, &(Person){.key = 1, .id = "p"});
    match_reserve(&record.match, 1, SIDE_X);
    return snapshot_new(record);
}

static int64_t release_for_version(Snapshot *snapshot) {
    int64_t version = snapshot ? snapshot->record.version : 0;
    shared_release(snapshot);
    return version;
}

static void put(Cache *cache, const char *key, int64_t version) {
    Snapshot *snapshot = version_of(1, version);
    cache_put(cache, key, snapshot);
    shared_release(snapshot);
}

static int64_t version_after_offer(Cache *cache, int64_t version, uint64_t generation) {
    Snapshot *snapshot = version_of(1, version);
    cache_offer(cache, "a", snapshot, generation);
    shared_release(snapshot);
    return release_for_version(cache_get(cache, "a"));
}

Test(cache, a_slow_reader_never_brings_an_old_version_back) {
    Cache *cache = cache_new(1);
    uint64_t before_the_write = cache_generation(cache);
    put(cache, "a", 6);
    cr_expect_eq(version_after_offer(cache, 5, before_the_write), 6);
    put(cache, "b", 1);
    cr_expect_eq(version_after_offer(cache, 5, before_the_write), 0,
                 "though the newer was evicted");
    cr_expect_eq(version_after_offer(cache, 6, cache_generation(cache)), 6);
    cache_free(cache);
}

Test(cache, eviction_spares_what_is_in_use) {
    Cache *cache = cache_new(2);
    put(cache, "old", 1);
    put(cache, "idle", 2);
    shared_release(cache_get(cache, "old"));
    put(cache, "new", 3);
    cr_expect_eq(release_for_version(cache_get(cache, "old")), 1);
    cr_expect_eq(release_for_version(cache_get(cache, "idle")), 0);
    cache_free(cache);
}

static int signals;

static void count_signal(Watcher *watcher) {
    (void)watcher;
    signals++;
}

static void publish(Hub *hub, int64_t key, int64_t version) {
    Snapshot *snapshot = version_of(key, version);
    hub_publish(hub, snapshot);
    shared_release(snapshot);
}

Test(hub, a_watcher_that_stops_keeps_few_versions_and_ends_on_the_newest) {
    Hub *hub = hub_new();
    Watcher watcher = {count_signal};
    hub_subscribe(hub, &watcher, TOPIC_MATCH, "m");
    for (int version = 1; version <= 1000; version++)
        publish(hub, 1, version);
    cr_expect_eq(signals, 1);
    cr_expect_leq(watcher.mail_count, 32);
    cr_expect_not(hub_acknowledge(hub, &watcher));
    int64_t last = 0;
    for (int64_t version; (version = release_for_version(hub_take(hub, &watcher))); last = version)
        cr_assert_gt(version, last);
    cr_expect_eq(last, 1000);
    cr_expect_not(hub_unsubscribe(hub, &watcher));
    hub_free(hub);
}

Test(hub, a_watcher_is_told_when_changes_were_lost) {
    Hub *hub = hub_new();
    Watcher watcher = {count_signal};
    hub_subscribe(hub, &watcher, TOPIC_PLAYER, "p");
    for (int key = 1; key <= 2048; key++)
        publish(hub, key, 1);
    cr_expect_not(hub_acknowledge(hub, &watcher));
    publish(hub, 2049, 1);
    cr_expect(hub_acknowledge(hub, &watcher));
    cr_expect_eq(watcher.mail_count, 2048);
    hub_unsubscribe(hub, &watcher);
    hub_free(hub);
}

Test(cache, heavy_objects_push_out_as_much_as_they_weigh) {
    Cache *cache = cache_new(10);
    Snapshot *snapshot = version_of(1, 7);
    cache_put_weighing(cache, "a", snapshot, 4);
    cache_put_weighing(cache, "b", snapshot, 4);
    cache_put_weighing(cache, "b", snapshot, 6);
    cr_expect_eq(snapshot->shared.holders, 3);
    cache_put_weighing(cache, "c", snapshot, 7);
    cr_expect_eq(snapshot->shared.holders, 2);
    cr_expect_eq(release_for_version(cache_get(cache, "c")), 7);
    shared_release(snapshot);
    cache_free(cache);
}
