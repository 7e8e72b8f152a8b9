#include "tests/db/fixture.h"

#include <libpq-fe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "db/players.h"
#include "rules/options.h"
#include "server/features/list.h"
#include "server/site/service/opening.h"

Store *store;
Person people[FIXTURE_PLAYERS];

static char path[512];

static void make_file(void) {
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/store-XXXXXX", folder ? folder : "/tmp");
    close(mkstemp(path));
}

static void make_schema(void) {
    const char *url = getenv("TEST_POSTGRESQL_URL");
    cr_assert(url, "TEST_POSTGRESQL_URL is not set, as ./run test would");
    char sql[128];
    snprintf(sql, sizeof sql, "DROP SCHEMA IF EXISTS store%d CASCADE; CREATE SCHEMA store%d",
             getpid(), getpid());
    PGconn *link = PQconnectdb(url);
    PQclear(PQexec(link, "SET client_min_messages = error"));
    PQclear(PQexec(link, sql));
    PQfinish(link);
    snprintf(path, sizeof path, "%s?options=-csearch_path%%3Dstore%d", url, getpid());
}

const char *fixture_new_location(void) {
    const char *kind = getenv("TEST_DATABASE");
    (kind && strcmp(kind, "postgresql") == 0 ? make_schema : make_file)();
    site_add_features(FEATURES);
    return path;
}

void fixture_open(void) {
    char error[STORE_ERROR_SIZE];
    store = store_open(fixture_new_location(), STORE_WRITER, error);
    cr_assert(store, "%s", error);
    store_begin(store);
    for (int i = 0; i < FIXTURE_PLAYERS; i++) {
        people[i].key = store_next_player_key(store);
        snprintf(people[i].id, sizeof people[i].id, "id%c", '0' + i);
        snprintf(people[i].name, sizeof people[i].name, "name%d", i);
        store_save_player(store, &(PlayerRecord){people[i]}, people[i].name);
    }
    cr_assert(store_end(store), "%s", store_error(store));
}

void fixture_close(void) {
    store_close(store);
    unlink(path);
}

static uint32_t draw_first(void *context, uint32_t bound) {
    (void)context, (void)bound;
    return 0;
}

MatchRecord fixture_match(const Game *game, int number) {
    GameOptions asked = options_default(game), options = asked;
    options_complete(game, &options, draw_first, NULL);
    MatchRecord record = {.version = 1,
                          .match = match_new(game, &options, (ClockControl){0}),
                          .asked_options = asked};
    snprintf(record.id, sizeof record.id, "m%d", number);
    match_record_add_person(&record, &people[0]);
    match_record_add_move(&record, "");
    return record;
}
