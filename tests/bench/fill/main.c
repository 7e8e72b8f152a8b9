/* Fills a new database with a year of finished matches. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "api/times.h"
#include "common/memory.h"
#include "common/number.h"
#include "db/history.h"
#include "db/sql.h"
#include "server/features/list.h"
#include "server/site/players/accounts.h"
#include "server/site/service/opening.h"
#include "tests/bench/fill/facts.h"
#include "tests/bench/fill/filler.h"

enum { MATCHES_PER_PLAYER = 10, FEWEST_MATCHES = 1000, STAGES = 20 };

static const int64_t YEAR_MS = 365 * 24 * 3600 * 1000L;

static void add_players(Filler *filler, long matches) {
    filler->player_count = FILL_FEWEST_PLAYERS + (int)(matches / MATCHES_PER_PLAYER);
    filler->players = memory_new((size_t)filler->player_count * sizeof(Person));
    for (int i = 0; i < filler->player_count; i++) {
        PlayerRecord player = {.bot = i < FILL_BUSY_PLAYERS};
        snprintf(player.person.name, sizeof player.person.name, FILL_PLAYER "%d", i);
        account_register(&filler->txn, &player);
        filler->players[i] = player.person;
    }
}

/* A tournament, then other matches up to the stage's share. */
static void add_stage(Filler *filler, int stage, long matches, int64_t first_at) {
    Txn *txn = &filler->txn;
    int64_t goal = matches * (stage + 1) / STAGES;
    filler_set_time(filler, first_at + YEAR_MS / STAGES * stage);
    filler_add_tournament(filler, stage, matches / STAGES * 3 / 4);
    for (int64_t done; (done = store_last_match_seq(txn->store)) < goal &&
                       !store_failed(txn->store) && !txn->problem->code;) {
        filler_set_time(filler, first_at + YEAR_MS / matches * done);
        filler_add_match(filler);
        txn_finish(txn, false); /* there is nobody to publish to */
    }
}

static bool fill(Filler *filler, long matches) {
    Txn *txn = &filler->txn;
    int64_t first_at = 0;
    time_parse(FILL_YEAR "-01-01", &first_at);
    filler_set_time(filler, first_at);
    for (int stage = 0; stage < STAGES; stage++) {
        store_begin(txn->store);
        if (stage == 0)
            add_players(filler, matches);
        add_stage(filler, stage, matches, first_at);
        if (!store_end(txn->store) || txn->problem->code)
            return false;
        if (isatty(STDERR_FILENO) || stage == STAGES - 1)
            fprintf(stderr, "fill: %ld of %ld matches%c", matches * (stage + 1) / STAGES, matches,
                    stage == STAGES - 1 ? '\n' : '\r');
    }
    return true;
}

static int fail(const char *database, const char *reason) {
    fprintf(stderr, "fill: %s: %s\n", database, reason);
    return EXIT_FAILURE;
}

int main(int count, char **arguments) {
    long matches;
    if (count != 3 || !number_read(arguments[2], FEWEST_MATCHES, NUMBER_MAX, &matches)) {
        fprintf(stderr, "Usage: fill NEW_DATABASE FINISHED_MATCHES (%d or more)\n", FEWEST_MATCHES);
        return 2;
    }
    const char *database = arguments[1];
    char error[STORE_ERROR_SIZE] = "libsodium cannot start";
    site_add_features(FEATURES);
    Store *store = sodium_init() < 0 ? NULL : store_open(database, STORE_WRITER, error);
    if (!store)
        return fail(database, error);
    if (!strstr(database, "://")) /* so that a stage's pages are written once */
        sql_write(store, "PRAGMA cache_size = -1048576", NO_ARGS);
    static Site site;
    site.matches = cache_new(1);
    Problem problem = {0};
    Filler filler = {.txn = {.site = &site,
                             .store = store,
                             .settled_ms = INT64_MAX,
                             .room_until_us = INT64_MAX,
                             .room_until_writes = INT32_MAX,
                             .problem = &problem}};
    int status = EXIT_SUCCESS;
    if (!fill(&filler, matches))
        status = fail(database, problem.code ? problem.detail : store_error(store));
    free(filler.players);
    cache_free(site.matches);
    store_close(store);
    return status;
}
