/* morpion backup --into, as the package's timer runs it, and the age that the metrics give. */
#include <glob.h>
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"

#define AGE "morpion_backup_age_seconds"

static Process *back_up(const Server *server, const char *folder) {
    return morpion("backup", "--db", server->db, "--into", folder, "--keep", "2");
}

static const char *made_by(Process *backup) {
    return process_await_line(expect_exit(backup, 0), "backed up to ");
}

static int count_files(const char *folder) {
    glob_t found = {0};
    int count = glob(text("%s/*", folder), 0, NULL, &found) == 0 ? (int)found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static bool has_had_none(const Server *server) {
    return strstr(get(anonymous(server), "/metrics")->body.data, "\n" AGE " +Inf\n");
}

SERVER_TEST(backup_folders, keep_the_latest_that_verify_and_all_that_is_not_theirs) {
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4");
    expect_status(match_act(match.x, match.id, "resign"), 200);
    const char *folder = scratch_path("backups");
    const char *first = made_by(back_up(server, folder)),
               *second = made_by(back_up(server, folder));
    const char *others[] = {text("%s/morpion-2020-01-01.db", folder), text("%s.gz", first),
                            text("%s/morpion-0123456789ab-2020-01-01T000000.000Z.db", folder)};
    for (int i = 0; i < COUNT_OF(others); i++)
        file_write(others[i], "precious");

    run_sql(server->db, "UPDATE scores SET won = won + 1");
    for (int i = 0; i < 2; i++)
        cr_assert(strstr(expect_exit(back_up(server, folder), 1)->err, "does not verify"));
    cr_assert(file_exists(first) && file_exists(second));
    cr_assert_eq(count_files(folder), 6, "only the latest unverified copy should stay");

    run_sql(server->db, "UPDATE scores SET won = won - 1");
    const char *third = made_by(back_up(server, folder));
    cr_assert(!file_exists(first) && file_exists(second));
    cr_assert_eq(count_files(folder), 5);
    cr_assert(strstr(expect_exit(morpion("verify", "--db", third), 0)->out, "2 moves"));

    /* As if the machine's date had been far ahead. */
    for (int year = 2998; year <= 2999; year++)
        file_write(text("%.*s%d-01-01T000000.000Z.db",
                        (int)(strlen(third) - strlen("2999-01-01T000000.000Z.db")), third, year),
                   "");
    cr_assert(file_exists(made_by(back_up(server, folder))));

    expect_exit(morpion("backup", "--db", server->db, "--into", folder, "--keep", "0"), 2);
    expect_exit(morpion("backup", "--db", server->db, "--into", folder, "--to", first), 2);
    expect_exit(morpion("backup", "--db", server->db, "--to", first, "--keep", "2"), 2);
}

static void expect_age(const Server *server, long least_s) {
    long age_s = server_metric(server, AGE);
    require(age_s >= least_s && age_s < least_s + HOUR_S / 2 && !has_had_none(server),
            "the age is %ld", age_s);
}

PROCESS_TEST(backup_folders, their_age_outlasts_restarts_and_restores) {
    Server *server = server_start_in_shifted_time();
    sign_up(server, "ada");
    const char *folder = scratch_path("backups");
    expect_exit(back_up(server, text("%s/in/no/folder", folder)), 1);
    cr_assert(has_had_none(server));
    const char *backup = made_by(back_up(server, folder));
    expect_age(server, 0);
    time_pass(server, HOUR_S);
    server_restart(server);
    expect_age(server, HOUR_S);

    /* On a new machine, where only the backup itself can tell. */
    server_stop(server);
    const char *db = on_postgresql() ? postgres_new_site() : scratch_path("new.db");
    expect_exit(on_postgresql() ? morpion("copy", "--db", backup, "--to", db)
                                : morpion("restore", "--from", backup, "--db", db),
                0);
    const char *old_db = server->db;
    server->db = server->options.db = db;
    server_restart(server);
    expect_age(server, HOUR_S);
    if (on_postgresql())
        return;

    /* A new site at the old path has had none. */
    cr_assert(unlink(old_db) == 0);
    server->db = server->options.db = old_db;
    server_restart(server);
    cr_assert(has_had_none(server));
}
