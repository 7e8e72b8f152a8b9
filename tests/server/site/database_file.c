/* What `serve` and `verify` make of the SQLite file that they are given. */
#include "tests/support/database.h"
#include "tests/support/harness.h"

static void expect_refusal(Process *process, const char *path, const char *reason) {
    process_wait(process);
    require(process->status > 0 && process->status < 126 && !strstr(process->out, "listening") &&
                strstr(process->err, path) && strcasestr(process->err, reason),
            "`%s` should fail, naming the file and saying \"%s\", but ended with %d:\n%s%s",
            process->command, reason, process->status, process->out, process->err);
}

static Process *serve(const char *path) {
    return morpion("serve", "--listen", "127.0.0.1:0", "--db", path);
}

static void expect_refused_untouched(const char *path, const char *reason) {
    Bytes before = file_read(path);
    expect_refusal(serve(path), path, reason);
    expect_refusal(morpion("verify", "--db", path), path, reason);
    require(file_equals(path, before), "%s has been changed", path);
}

static Match finish_a_match(const Server *server) {
    Client ada = sign_up(server, "ada");
    return match_run_script(ada, sign_up(server, "bob"), &ultimate_won_by_x);
}

SERVER_TEST(database_file, a_newer_one_is_refused_untouched) {
    only_on_sqlite("it is about the file's header; tests/cluster has its twin");
    sign_up(server, "ada");
    server_stop(server);
    run_sql(server->db, "PRAGMA user_version = 9999");
    expect_refused_untouched(server->db, "newer");
}

PROCESS_TEST(database_file, another_programs_is_refused_untouched) {
    const char *setups[] = {"", "PRAGMA user_version = 1;", "PRAGMA journal_mode = WAL;"};
    for (int i = 0; i < COUNT_OF(setups); i++) {
        const char *path = scratch_path("recipes.db");
        run_sql(path, text("%s CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')",
                           setups[i]));
        expect_refused_untouched(path, "not a morpion database");
    }
}

PROCESS_TEST(database_file, a_file_that_is_no_database_is_refused_untouched) {
    const char *contents[] = {"x", "milk\n", text_repeat("A line of a long letter.\n", 500)};
    for (int i = 0; i < COUNT_OF(contents); i++) {
        const char *path = scratch_path("notes.txt");
        file_write(path, contents[i]);
        expect_refused_untouched(path, "not a morpion database");
    }
}

SERVER_TEST(database_file, a_second_server_is_refused_and_the_first_plays_on) {
    only_on_sqlite("only a file is kept to one server");
    Match match = match_of_ada_and_bob(server);
    const char *log_path = text("%s-wal", server->db);
    Bytes file = file_read(server->db);
    Bytes log = file_read(log_path);
    expect_refusal(serve(server->db), server->db, "another");
    cr_assert(file_equals(server->db, file) && file_equals(log_path, log));
    match_play(match, "e5");
}

PROCESS_TEST(database_file, an_empty_file_becomes_a_database) {
    const char *path = scratch_path("empty.db");
    file_write(path, "");
    sign_up(server_start((ServerOptions){.db = path}), "ada");
}

PROCESS_TEST(database_file, a_missing_directory_is_reported) {
    const char *path = scratch_path("missing/morpion.db");
    expect_refusal(serve(path), path, "");
}

PROCESS_TEST(database_file, verify_does_not_create_one) {
    const char *path = scratch_path("misspelt.db");
    expect_refusal(morpion("verify", "--db", path), path, "");
    cr_assert_not(file_exists(path));
}

SERVER_TEST(database_file, verify_finds_an_illegal_move) {
    Match match = finish_a_match(server);
    expect_named(tamper_and_verify(server, "UPDATE matches SET moves = replace(moves, 'h2', 'f7')"),
                 match.id);
}

SERVER_TEST(database_file, verify_finds_a_result_without_its_last_move) {
    Match match = finish_a_match(server);
    expect_named(tamper_and_verify(server, "UPDATE matches SET moves = replace(moves, ' c6', '')"),
                 match.id);
}

SERVER_TEST(database_file, verify_finds_a_wrong_winner) {
    Match match = finish_a_match(server);
    expect_named(tamper_and_verify(server, "UPDATE matches SET winner = 1 - winner"), match.id);
}

SERVER_TEST(database_file, verify_finds_a_wrong_score) {
    finish_a_match(server);
    expect_named(tamper_and_verify(server, "UPDATE scores SET won = 2 WHERE won = 1"), "ada");
}
