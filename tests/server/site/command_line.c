#include "tests/support/harness.h"

#include <unistd.h>

static void expect_in(const char *output, const char *const parts[]) {
    for (; *parts; parts++)
        require(strstr(output, *parts), "\"%s\" is missing from:\n%s", *parts, output);
}

static void expect_complaint(Process *process, const char *culprit) {
    process_wait(process);
    require(process->status > 0 && process->status < 126 && !*process->out,
            "`%s` ended with %d and printed:\n%s", process->command, process->status, process->out);
    expect_in(process->err, WORDS(culprit));
}

PROCESS_TEST(command_line, help_names_the_commands_and_their_flags) {
    expect_in(expect_exit(morpion("--help"), 0)->out, WORDS("serve", "verify", "--version"));
    expect_in(expect_exit(morpion("serve", "--help"), 0)->out,
              WORDS("--listen", "--db", "--threads", "MORPION_"));
    expect_in(expect_exit(morpion("verify", "--help"), 0)->out, WORDS("--db"));
}

PROCESS_TEST(command_line, version_is_the_projects) {
    expect_in(expect_exit(morpion("--version"), 0)->out, WORDS("morpion", PROJECT_VERSION));
}

PROCESS_TEST(command_line, mistakes_are_named) {
    expect_complaint(morpion("sevre"), "sevre");
    expect_complaint(morpion("serve", "--listen", "127.0.0.1:0", "--lisen", "x"), "--lisen");
    expect_complaint(morpion("serve", "--listen", "127.0.0.1:0", "--db"), "--db");
    expect_complaint(morpion("serve", "--listen", "127.0.0.1:0", "--threads", "many"), "--threads");
    expect_complaint(morpion("serve", "--listen", "127.0.0.1:port"), "127.0.0.1:port");
}

SERVER_TEST(command_line, a_port_in_use_is_reported) {
    expect_complaint(morpion("serve", "--listen", server->address), server->address);
    expect_status(get(anonymous(server), "/healthz"), 200);
}

PROCESS_TEST(command_line, the_database_is_morpion_db_by_default) {
    const char *path = text("%s/morpion.db", scratch_directory());
    sign_up(server_adopt(morpion("serve", "--listen", "127.0.0.1:0"), path), "ada");
    cr_assert(file_exists(path));
}

PROCESS_TEST(command_line, flags_come_from_the_environment_too) {
    const char *path = scratch_path("from-environment.db");
    const char *const *environment =
        WORDS("MORPION_LISTEN=127.0.0.1:0", text("MORPION_DB=%s", path));
    Server *server = server_adopt(process_start(WORDS(morpion_binary, "serve"), environment), path);
    cr_assert_neq(server->port, 8080);
    cr_assert(file_exists(path));
    server_stop(server);
    expect_exit(process_start(WORDS(morpion_binary, "verify"), environment), 0);
}

PROCESS_TEST(command_line, a_flag_overrides_the_environment) {
    const char *chosen = scratch_path("chosen.db");
    const char *ignored = scratch_path("ignored.db");
    server_adopt(
        process_start(WORDS(morpion_binary, "serve", "--listen", "127.0.0.1:0", "--db", chosen),
                      WORDS(text("MORPION_DB=%s", ignored))),
        chosen);
    cr_assert(file_exists(chosen) && !file_exists(ignored));
}

PROCESS_TEST(command_line, any_number_of_threads_plays_a_match) {
    const char *counts[] = {"1", "4"};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        Server *server = server_start((ServerOptions){.flags = {"--threads", counts[i]}});
        match_play(match_of_ada_and_bob(server), "e5 d4");
    }
}

SERVER_TEST(command_line, standard_output_holds_only_the_listening_line) {
    const Process *process = server->process;
    match_play(match_of_ada_and_bob(server), "e5");
    server_stop(server);
    cr_assert_str_eq(process->out, text("listening on http://%s\n", server->address));
}

SERVER_TEST(command_line, sigterm_does_not_wait_for_idle_or_slow_clients) {
    int idle = raw_connect(server);
    int slow = raw_connect(server);
    raw_send(slow, "POST /v1/players HTTP/1.1\r\nHost: test\r\nContent-Length: 8\r\n\r\nname=a");
    expect_status(get(anonymous(server), "/healthz"), 200);
    server_stop(server);
    close(idle);
    close(slow);
    server_restart(server);
    expect_problem(get(anonymous(server), "/v1/players/a"), 404, "not_found");
}
