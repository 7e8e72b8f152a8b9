#include "server/site/wiring.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/site/commit/damage.h"
#include "server/site/commit/writer.h"
#include "server/site/computer/computer.h"
#include "server/site/computer/reviews.h"
#include "server/site/leaving.h"
#include "server/site/matches/awaited.h"
#include "server/site/matches/deadlines.h"
#include "server/site/players/look_alikes.h"
#include "server/site/players/ratings.h"
#include "server/site/tournaments/games.h"
#include "server/site/tournaments/ladder.h"
#include "server/site/tournaments/overdue.h"
#include "server/site/tournaments/rounds.h"
#include "server/site/tournaments/tournaments.h"
#include "server/site/webhooks/announcing.h"
#include "server/site/webhooks/announcing_rulings.h"
#include "server/site/webhooks/courier.h"
#include "server/site/webhooks/deliveries.h"

enum {
    CACHED_MATCHES = 8192,
    CACHED_IDENTITIES = 16384,
    MAX_QUEUED_READS = 16384,
    MAX_QUEUED_HASHES = 256,
    MAX_QUEUED_PAIRINGS = 1024,
    NICENESS = 5,
};

static int64_t run_dates(Txn *txn) {
    int64_t expiry_at = deadlines_run_expiries(txn), date_at = tournament_run_dates(txn);
    int64_t round_at = rounds_run_due(txn);
    int64_t idle_at = ratings_run_idling(txn);
    return MIN(MIN(expiry_at, round_at), MIN(date_at, idle_at));
}

static void end_match(Txn *txn, const MatchRecord *record) {
    announce_end(txn, record);
    games_count_result(txn, record);
}

static void begin_turn(Txn *txn, Snapshot *match) {
    announce_turn_later(txn, match);
    computer_take_turn(txn, match);
}

/* Every start does this work, so it is never still there. */
static bool drop_work(Txn *txn, Work *work) {
    (void)txn, (void)work;
    return false;
}

const Hooks SITE_HOOKS = {
    .match_made = announce_invitation,
    .tournament_changed = announce_tournament,
    .tournament_ruled_on = announce_rulings_later,
    .player_cut_off = deliveries_remove_webhooks_of,
    .match_ended = end_match,
    .turn_began = begin_turn,
    .site_returned = overdue_hold_all,
    .run_flags = deadlines_run_flags,
    .run_dates = run_dates,
    .steps = {[WORK_COMPUTER_TURN] = computer_take_turn_again,
              [WORK_PAIRING] = rounds_pair_again,
              [WORK_GAMES] = games_make,
              [WORK_LEAVING_TOURNAMENTS] = leaving_tournaments,
              [WORK_LEAVING_MATCHES] = leaving_matches,
              [WORK_GUESTS] = tournament_store_guests,
              [WORK_REVIEW] = review_again,
              [WORK_LADDER] = ladder_look,
              [WORK_RATING_HISTORY] = drop_work,
              [WORK_WEBHOOK] = deliveries_step,
              [WORK_REMINDER] = announce_turn,
              [WORK_OVERDUE] = overdue_look,
              [WORK_RULINGS] = announce_rulings},
    .match_published = awaited_note,
    .do_chores = awaited_share,
};

/* Half of the cores at most, which leaves the others to the matches. */
static int background_threads(int most) {
    long half = sysconf(_SC_NPROCESSORS_ONLN) / 2;
    return half < 1 ? 1 : half > most ? most : (int)half;
}

static bool open_writer(Site *site, const char *database, char error[STORE_ERROR_SIZE]) {
    Store *store = store_open(database, STORE_WRITER, error);
    if (!store)
        return false;
    site->is_shared = store_is_shared(store);
    store_begin_reading(store);
    site->opened_ms = store_load_play_clock(store);
    calendar_init(&site->calendar, store_load_date(store).sure_at);
    if (!store_end(store) || !look_alikes_catch_up(store) || !ratings_catch_up(store)) {
        snprintf(error, STORE_ERROR_SIZE, "%s", store_error(store));
        store_close(store);
        return false;
    }
    site->clock = play_clock_new(site->opened_ms);
    site->writer = writer_open(site, store, database, error);
    return site->writer;
}

static bool start_readers(Site *site, const char *database, char error[STORE_ERROR_SIZE]) {
    void *stores[SITE_STORES];
    for (int i = 0; i < SITE_STORES; i++) {
        stores[i] = site->stores[i] = store_open(database, STORE_READER, error);
        if (!stores[i])
            return false;
    }
    site->pairers = pool_start(&(PoolConfig){"pairer", 1, stores, MAX_QUEUED_PAIRINGS, NICENESS});
    site->play_readers =
        pool_start(&(PoolConfig){"play-reader", SITE_READERS, stores + 1, MAX_QUEUED_READS});
    site->readers = pool_start(&(PoolConfig){"reader", SITE_READERS, stores + 1 + SITE_READERS,
                                             MAX_QUEUED_READS, NICENESS});
    return true;
}

Site *site_open(const char *database, bool has_limits, const Destinations *webhooks,
                char error[STORE_ERROR_SIZE]) {
    Site *site = memory_new(sizeof *site);
    site->hooks = &SITE_HOOKS;
    site->limiter = has_limits ? limiter_new() : NULL;
    site->matches = cache_new(CACHED_MATCHES);
    site->identities = cache_new(CACHED_IDENTITIES);
    site->hub = hub_new();
    site->online = online_new();
    arrivals_init(&site->arrivals);
    if (!open_writer(site, database, error) || !start_readers(site, database, error)) {
        site_close(site);
        return NULL;
    }
    site->hashers = pool_start(
        &(PoolConfig){"hasher", background_threads(4), NULL, MAX_QUEUED_HASHES, NICENESS});
    site->computer = computer_start(site, background_threads(8));
    site->courier = webhooks ? courier_start(webhooks) : NULL;
    writer_start(site->writer);
    return site;
}

void site_close(Site *site) {
    Pool *const pools[] = {site->pairers, site->hashers, site->readers, site->play_readers};
    enum { POOL_COUNT = sizeof pools / sizeof(Pool *) };
    site->halting = true;
    computer_stop(site->computer);
    courier_stop(site->courier);
    for (int i = 0; i < POOL_COUNT; i++)
        pool_stop(pools[i]);
    for (int i = 0; i < SITE_STORES; i++)
        store_close(site->stores[i]);
    writer_close(site->writer);
    computer_free(site->computer);
    courier_free(site->courier);
    for (int i = 0; i < POOL_COUNT; i++)
        pool_free(pools[i]);
    free(site->opening_judge);
    awaited_free(site);
    damage_free(site);
    play_clock_free(site->clock);
    arrivals_destroy(&site->arrivals);
    online_free(site->online);
    hub_free(site->hub);
    cache_free(site->identities);
    cache_free(site->matches);
    limiter_free(site->limiter);
    free(site);
}
