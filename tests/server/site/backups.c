/* morpion backup. */
#include "tests/support/database.h"
#include "tests/support/harness.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#define BACKUP_TEST(name) SCOPED_TEST(backups, name, Server *server, start_on_a_file())

enum { TABLES = 8 };

static Server *start_on_a_file(void) {
    only_on_sqlite("PostgreSQL is backed up by its own tools");
    return server_start((ServerOptions){0});
}

#define FILES_ONLY "`backup` copies a file, and PostgreSQL has pg_dump"

static int count_files(const char *prefix) {
    glob_t found = {0};
    int count = glob(text("%s*", prefix), 0, NULL, &found) == 0 ? (int)found.gl_pathc : 0;
    globfree(&found);
    return count;
}

/* Plays one move at each table at once. A finished match makes way for a new one. */
static void play_a_round(Match matches[TABLES], Reply *states[TABLES], unsigned *seed) {
    for (int i = 0; i < TABLES; i++) {
        if (!reply_number(states[i], "legal_moves.#")) {
            matches[i] = match_start(matches[i].x, matches[i].o, "'game': 'ultimate'");
            states[i] = match_show(matches[i]);
        }
        states[i] = request_begin(match_mover(matches[i], reply_number(states[i], "ply")), "POST",
                                  match_path(matches[i].id, "moves"),
                                  text("move=%s", random_legal_move(states[i], seed)));
    }
    require(requests_count_status(states, TABLES, 200) == TABLES, "a move was refused");
}

static void expect_refusal(Process *backup, const char *reason) {
    expect_exit(backup, 1);
    require(strstr(backup->err, reason) && !*backup->out, "not \"%s\", but:\n%s%s", reason,
            backup->out, backup->err);
}

BACKUP_TEST(one_made_under_load_restores_all_that_came_before_it) {
    only_on_sqlite(FILES_ONLY);
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match matches[TABLES];
    Reply *states[TABLES];
    unsigned seed = 1;
    for (int i = 0; i < TABLES; i++) {
        matches[i] = match_start(ada, bob, "'game': 'ultimate', 'rated': true");
        states[i] = match_show(matches[i]);
    }
    for (int round = 0; round < 55; round++)
        play_a_round(matches, states, &seed);
    Reply *before = get(ada, "/v1/matches");

    const char *copy = scratch_path("backup.db");
    Process *backup = morpion("backup", "--db", server->db, "--to", copy);
    do
        play_a_round(matches, states, &seed);
    while (!process_has_ended(backup));
    expect_exit(backup, 0);
    struct stat file;
    require(stat(copy, &file) == 0 && (file.st_mode & 077) == 0, "others may read the backup");
    require(count_files(copy) == 1, "the backup is not one file");
    sign_up(server, "latecomer");

    /* As docs/operating.md says, and after a crash, which leaves a log that must go too. */
    server_kill(server);
    expect_exit(morpion("verify", "--db", copy), 0);
    expect_exit(
        process_start(WORDS("bash", "-c", "mkdir old && mv \"$0\"* old/ && cp \"$1\" \"$0\"",
                            server->db, copy),
                      NULL),
        0);
    server_restart(server);
    for (int i = 0; i < reply_number(before, "items.#"); i++) {
        Reply *restored = get(ada, "/v1/matches/%s", reply_text(before, text("items.%d.id", i)));
        require(reply_number(restored, "ply") >= reply_number(before, text("items.%d.ply", i)),
                "moves are missing from\n%s", reply_describe(restored));
    }
    expect_status(get(ada, "/v1/players/latecomer"), 404);
    match_run_script(ada, bob, &ultimate_won_by_x);
    server_verify(server);
}

BACKUP_TEST(one_made_after_a_crash_includes_the_log) {
    only_on_sqlite(FILES_ONLY);
    Match match = match_of_ada_and_bob(server);
    match_play(match, "e5 d4");
    server_kill(server);
    const char *copy = scratch_path("backup.db");
    expect_exit(morpion("backup", "--db", server->db, "--to", copy), 0);
    match.x.server = server_start((ServerOptions){.db = copy});
    match_play(match, "a1");
    cr_assert_str_eq(ask_sql(copy, "PRAGMA journal_mode"), "wal");
}

/* Root would write anywhere. */
static Process *verify_unprivileged(const char *path) {
    if (geteuid() != 0)
        return morpion("verify", "--db", path);
    return process_start(
        WORDS("setpriv", "--bounding-set=-dac_override", morpion_binary, "verify", "--db", path),
        NULL);
}

static void unlock_folder(void *path) {
    chmod(path, 0700);
}

BACKUP_TEST(one_verifies_in_a_read_only_folder_as_does_a_plain_copy) {
    match_play(match_of_ada_and_bob(server), "e5 d4");
    char *shelf = text("%s", scratch_path("shelf 100%?#"));
    const char *backup = text("%s/backup.db", shelf), *plain = text("%s/plain.db", shelf);
    cr_assert(mkdir(shelf, 0700) == 0);
    scope_defer(unlock_folder, shelf);
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    server_stop(server);
    expect_exit(process_start(WORDS("cp", server->db, plain), NULL), 0);
    cr_assert_str_eq(ask_sql(backup, "PRAGMA journal_mode"), "delete");
    cr_assert(chmod(backup, 0400) == 0 && chmod(plain, 0400) == 0 && chmod(shelf, 0500) == 0);
    cr_assert(strstr(expect_exit(verify_unprivileged(backup), 0)->out, "2 moves"));
    cr_assert(strstr(expect_exit(verify_unprivileged(plain), 0)->out, "2 moves"));
}

BACKUP_TEST(no_file_is_replaced) {
    only_on_sqlite(FILES_ONLY);
    const char *other = scratch_path("precious");
    file_write(other, "notes");
    expect_refusal(morpion("backup", "--db", server->db, "--to", other), "exists");
    require(file_equals(other, (Bytes){"notes", 5}), "the file was changed");
    expect_refusal(morpion("backup", "--db", server->db, "--to", server->db), "exists");
    sign_up(server, "ada");
}

BACKUP_TEST(one_that_cannot_be_written_leaves_nothing) {
    only_on_sqlite(FILES_ONLY);
    const char *copy = scratch_path("backup.db");
    expect_refusal(morpion("backup", "--db", server->db, "--to", text("%s/in/no/folder", copy)),
                   "No such file");
    expect_refusal(process_start(WORDS("bash", "-c", "ulimit -f 40 && exec \"$@\"", "bash",
                                       morpion_binary, "backup", "--db", server->db, "--to", copy),
                                 NULL),
                   "cannot back up");
    require(count_files(copy) == 0, "a partial backup is left");
}

PROCESS_TEST(backups, only_a_morpion_database_is_copied) {
    const char *source = scratch_path("source.db"), *copy = scratch_path("backup.db");
    expect_refusal(morpion("backup", "--db", source, "--to", copy), "No such file");
    require(!file_exists(source), "the missing database was created");
    run_sql(source, "CREATE TABLE recipes (name)");
    expect_refusal(morpion("backup", "--db", source, "--to", copy), "not a Morpion database");
    expect_exit(morpion("backup", "--db", source), 2);
    require(count_files(copy) == 0, "a backup was made");
}
