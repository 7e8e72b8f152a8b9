/* Nothing that was acknowledged is lost, wherever a commit falls in the copying of SQLite's log. */
#include <limits.h>

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/preload/checkpoint_stop.h"
#include "tests/support/shim.h"

#define COUNT_PEOPLE "SELECT count(*) FROM players WHERE computer_level = 0"

enum { FIRST_BEGINS = 1, FIRST_HAS_READ, FIRST_ENDS, SECOND_BEGINS, SECOND_HAS_READ, SECOND_ENDS };

typedef struct {
    Server *server;
    CheckpointStops *stops;
    int people;
} Site;

static void add_person(Site *site) {
    expect_status(post(anonymous(site->server), "/v1/players", "{}"), 201);
    site->people++;
}

static Site fill_the_log(void) {
    only_on_sqlite("it is about SQLite's log");
    ServerOptions options = {0};
    Site site = {.stops = shim_attach(&options, CHECKPOINT_STOP_LIBRARY, sizeof *site.stops)};
    site.server = server_start(options);
    while (!site.stops->reached)
        add_person(&site);
    return site;
}

static void run_to(const Site *site, int stop) {
    site->stops->allowed = stop - 1;
    for (long start_ms = now_ms(); site->stops->reached < stop; sleep_ms(2))
        require(now_ms() - start_ms < 60000, "the checkpoints never come to stop %d", stop);
}

static void expect_everybody_after_a_stop(Site *site) {
    site->stops->allowed = INT_MAX;
    for (int i = 0; i < 30; i++)
        add_person(site);
    server_verify(site->server);
    cr_assert_eq(ask_number(site->server->db, COUNT_PEOPLE), site->people);
}

/* The first copies the whole log, so this commit may start the log over under the second. */
PROCESS_TEST(checkpoints, a_commit_during_one_that_follows_a_complete_one_is_kept) {
    Site site = fill_the_log();
    run_to(&site, SECOND_HAS_READ);
    add_person(&site);
    run_to(&site, SECOND_ENDS);
    expect_everybody_after_a_stop(&site);
}

PROCESS_TEST(checkpoints, a_backup_and_a_verification_meanwhile_see_everything) {
    Site site = fill_the_log();
    for (int stop = SECOND_HAS_READ; stop <= SECOND_ENDS; stop++) {
        run_to(&site, stop);
        add_person(&site);
        const char *backup = scratch_path("backup.db");
        expect_exit(morpion("verify", "--db", site.server->db), 0);
        expect_exit(morpion("backup", "--db", site.server->db, "--to", backup), 0);
        cr_assert_eq(ask_number(backup, COUNT_PEOPLE), site.people);
    }
    expect_everybody_after_a_stop(&site);
}

PROCESS_TEST(checkpoints, a_commit_is_kept_when_another_program_has_copied_the_log) {
    Site site = fill_the_log();
    ask_sql(site.server->db, "PRAGMA wal_checkpoint(PASSIVE)");
    run_to(&site, FIRST_HAS_READ);
    add_person(&site);
    run_to(&site, FIRST_ENDS);
    expect_everybody_after_a_stop(&site);
}

SERVER_TEST(checkpoints, verify_notices_records_that_are_missing_between_others) {
    sign_up(server, "ada");
    sign_up(server, "bob");
    expect_named(tamper_and_verify(server, "DELETE FROM tokens; DELETE FROM players "
                                           "WHERE name = 'ada'"),
                 "players are missing: 1");
}

SERVER_TEST(checkpoints, verify_notices_a_gap_in_the_order_of_results) {
    Match match = match_of_ada_and_bob(server);
    expect_status(match_act(match.x, match.id, "resign"), 200);
    Match next = match_start(match.x, match.o, "'game': 'ultimate'");
    expect_status(match_act(next.x, next.id, "resign"), 200);
    expect_named(tamper_and_verify(server, "UPDATE matches SET seq = 4 WHERE seq = 2"),
                 "results are missing: 2");
}
