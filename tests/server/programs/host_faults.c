/* Whatever befalls a host, its server or the way between them costs no entrant a game. */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/server/programs/host_fixture.h"
#include "tests/support/preload/time_shift.h"
#include "tests/support/shim.h"
#include "tests/support/time_travel.h"

enum { LEASE_S = 10, TROUBLE_PATIENCE_S = 30 };

static void expect_no_abort(const Duel *duel) {
    expect_json(get(duel->first, "/v1/matches?tournament=%s", duel->cup.id), 200, "{'items.#': 1}");
}

static const char *start_proxy(const Server *server, const char *script) {
    const char *path = text(SOURCE_DIR "/tests/server/programs/%s", script);
    return process_await_line(process_start(WORDS("python3", path, text("%d", server->port)), NULL),
                              "proxy on ");
}

PROCESS_TEST(host_faults, a_stalled_host_takes_a_new_lease_and_plays_again) {
    Server *server = server_start_in_shifted_time();
    Duel duel = duel_open(server, "slow");
    Process *host = hosting_start(duel.cup.organiser, NULL);
    const char *match = duel_start(&duel);
    kill(host->pid, SIGSTOP);
    take_name(duel.first, "quick");
    /* A request that it had sent may renew the lease once more. */
    while (!strcmp(reply_text(get(duel.first, "/v1/matches/%s", match), "status"), "active"))
        time_pass(server, LEASE_S + 1);
    expect_host_lost(server, match);
    kill(host->pid, SIGCONT);
    duel_expect_played_out(&duel);
    expect_part(hosting_stop(host, SIGINT)->err, "the lease has lapsed");
    server_verify(server);
}

SERVER_TEST(host_faults, a_game_goes_on_while_the_server_restarts) {
    Duel duel = duel_open(server, "sleepy");
    Process *host = hosting_start(duel.cup.organiser, NULL);
    duel_start(&duel);
    server_kill(server);
    hosting_await_log(host, "trying again");
    server_restart(server);
    duel_expect_played_out(&duel);
    expect_no_abort(&duel);
    hosting_stop(host, SIGTERM);
}

SERVER_TEST(host_faults, lost_answers_and_refusals_are_ridden_out) {
    Duel duel = duel_open(server, "sleepy");
    hosting_start_at(start_proxy(server, "flaky_proxy.py"), duel.cup.organiser, NULL, NULL);
    expect_status(tournament_act(duel.cup, duel.cup.organiser, "start", ""), 200);
    duel_expect_played_out(&duel);
    expect_no_abort(&duel);
    server_verify(server);
}

SERVER_TEST(host_faults, a_stall_within_the_lease_is_charged_to_nobody) {
    Duel duel = duel_open(server, "sleepy");
    expect_status(tournament_change(duel.cup, "'clock': {'per_move_ms': 1200}"), 200);
    Process *host = hosting_start(duel.cup.organiser, NULL);
    duel_start(&duel);
    kill(host->pid, SIGSTOP);
    sleep_ms(1500);
    kill(host->pid, SIGCONT);
    duel_expect_played_out(&duel);
    expect_no_abort(&duel);
}

SERVER_TEST(host_faults, a_ready_program_that_does_not_build_waits_for_another_host) {
    Duel duel = duel_open(server, "ada");
    Client organiser = duel.cup.organiser;
    Process *sound = hosting_start(organiser, NULL);
    Reply *versions = get(organiser, "/v1/tournaments/%s/programs", duel.cup.id);
    for (int i = 0; i < 2; i++)
        await_trial(duel.cup, reply_text(versions, text("items.%d.id", i)));
    hosting_stop(sound, SIGTERM);
    Process *broken = hosting_start(
        organiser, WORDS("--languages", languages_file("'python': {'build': ['false']}")));
    expect_status(tournament_act(duel.cup, organiser, "start", ""), 200);
    expect_part(process_await_line(broken, "game "), "does not build here");
    expect_json(get(organiser, "/v1/tournaments/%s/hosts", duel.cup.id), 200,
                "{'items.0.cannot_build.#': 1}");
    hosting_start(organiser, NULL);
    duel_expect_played_out(&duel);
    expect_json(get(organiser, "/v1/matches?tournament=%s&status=aborted", duel.cup.id), 200,
                "{'items.#': 1}");
}

SERVER_TEST(host_faults, a_host_that_is_stopped_gives_its_game_back_at_once) {
    Duel duel = duel_open(server, "slow");
    Process *host = hosting_start(duel.cup.organiser, NULL);
    const char *match = duel_start(&duel);
    hosting_stop(host, SIGHUP);
    expect_json(get(duel.first, "/v1/tournaments/%s/hosts", duel.cup.id), 200,
                "{'present': false}");
    expect_host_lost(server, match);
}

SERVER_TEST(host_faults, a_game_that_is_adjudicated_is_dropped) {
    Duel duel = duel_open(server, "slow");
    Process *host = hosting_start(duel.cup.organiser, NULL);
    const char *match = duel_start(&duel);
    expect_status(post(duel.cup.organiser, match_path(match, "adjudicate"), "{'winner': 'o'}"),
                  200);
    expect_part(process_await_line(host, text("game %s: ", match)), "dropped");
    expect_json(get(duel.first, "/v1/matches/%s", match), 200, "{'result.reason': 'adjudication'}");
}

SERVER_TEST(host_faults, output_that_nobody_reads_holds_nothing_up) {
    Duel duel = duel_open(server, "ada");
    const char *path = scratch_path("pipe");
    mkfifo(path, 0600);
    int pipe = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    while (write(pipe, "full", 4) > 0)
        continue;
    process_start(WORDS("bash", "-c", "exec \"$@\" >\"$0\" 2>&1", path, morpion_binary, "host",
                        "--server", server->address, "--token", duel.cup.organiser.token, "--jobs",
                        "1"),
                  WORDS(text("TMPDIR=%s", scratch_directory())));
    expect_status(tournament_act(duel.cup, duel.cup.organiser, "start", ""), 200);
    duel_expect_played_out(&duel);
    close(pipe);
}

/* The proxy spoils every file, which is trouble that never passes. */
SERVER_TEST(host_faults, its_own_trouble_fails_no_version_and_ends_it_in_time) {
    Duel duel = duel_open(server, "ada");
    ServerOptions shim = {0};
    TimeShift *shift = shim_attach(&shim, TIME_SHIFT_LIBRARY, sizeof *shift);
    Process *host = hosting_start_at(start_proxy(server, "spoiling_proxy.py"), duel.cup.organiser,
                                     NULL, shim.environment);
    hosting_await_log(host, "has arrived with another sha256");
    shift->steady_s += TROUBLE_PATIENCE_S;
    expect_part(expect_exit(host, 1)->err, "giving up");
    expect_json(get(duel.cup.organiser, "/v1/tournaments/%s/programs", duel.cup.id), 200,
                "{'items.0.status': 'waiting', 'items.1.status': 'waiting'}");
    hosting_start(duel.cup.organiser, NULL);
    expect_status(tournament_act(duel.cup, duel.cup.organiser, "start", ""), 200);
    duel_expect_played_out(&duel);
}
