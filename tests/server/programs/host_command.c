/* `morpion host`: its flags, whom it serves, and when it refuses to. */
#include "tests/server/programs/host_fixture.h"

static const char *refusal(Client client, int status, const char *const flags[]) {
    return expect_exit(hosting_start_at(client.server->address, client, flags, NULL), status)->err;
}

SERVER_TEST(host_command, refuses_bad_flags_and_tokens) {
    Client ada = sign_up(server, "ada");
    expect_part(expect_exit(morpion("host", "--server", server->address), 2)->err,
                "--token is needed");
    expect_part(refusal(ada, 2, WORDS("--jobs", "0")), "--jobs takes a whole number");
    expect_part(refusal(ada, 2, WORDS("--memory-mb", "1GB")), "--memory-mb takes a whole number");
    expect_part(refusal(ada, 2, WORDS("--tournament", ",")), "--tournament takes ids");
    expect_part(refusal(ada, 2, WORDS("--name", "\xff")), "--name takes text");
    expect_part(refusal(ada, 2, WORDS("--languages", "absent.json")), "absent.json");
    expect_part(refusal(ada, 1, WORDS("--tournament", "mistyped")), "mistyped");
    expect_part(refusal(with_token(ada, "wrong"), 1, NULL), "the token is refused");
    server_stop(server);
    expect_part(refusal(ada, 1, NULL), "cannot use the server");
}

SERVER_TEST(host_command, refuses_to_start_without_a_sandbox) {
    Duel duel = duel_open(server, "ada");
    Process *host = hosting_start_at(server->address, duel.cup.organiser, NULL,
                                     WORDS(text("PATH=%s", scratch_directory())));
    expect_part(expect_exit(host, 1)->err, "the sandbox does not work");
    expect_part(host->err, "bubblewrap");
    expect_json(get(duel.first, "/v1/tournaments/%s/programs", duel.cup.id), 200,
                "{'items.0.status': 'waiting'}");
}

SERVER_TEST(host_command, ends_with_its_token) {
    Client ada = sign_up(server, "ada");
    Process *host = hosting_start(ada, NULL);
    expect_status(request(ada, "DELETE", "/v1/me", NULL), 204);
    expect_part(expect_exit(host, 1)->err, "the token");
}

SERVER_TEST(host_command, says_once_that_it_serves_a_stranger) {
    Duel duel = duel_open(server, "ada");
    Client teacher = sign_up(server, "teacher");
    expect_status(tournament_change(duel.cup, "'organisers': ['teacher']"), 200);
    Process *host = hosting_start(teacher, WORDS("--name", "lab 3"));
    expect_status(tournament_act(duel.cup, duel.cup.organiser, "start", ""), 200);
    duel_expect_played_out(&duel);
    const char *way_out = text("/v1/tournaments/%s/step-down", duel.cup.id);
    const char *said = strstr(hosting_stop(host, SIGTERM)->err, way_out);
    require(said && !strstr(said + 1, way_out), "it is not said once in:\n%s", host->err);
    expect_part(host->out, "hosting as lab 3,");
}

SERVER_TEST(host_command, keeps_to_the_tournaments_that_it_is_given) {
    Duel duel = duel_open(server, "ada");
    Tournament other = {reply_text(tournament_create(duel.cup.organiser, HOSTED_AT_LEISURE), "id"),
                        duel.cup.organiser};
    expect_status(tournament_act(other, duel.first, "join", ""), 200);
    const char *id = hand_in_text(other, duel.first, "filename=bot.py", pupil_source("none"));
    hosting_start(other.organiser, WORDS("--tournament", other.id));
    expect_json(await_trial(other, id), 200, "{'status': 'ready'}");
    expect_json(get(duel.first, "/v1/tournaments/%s/programs", duel.cup.id), 200,
                "{'items.0.status': 'waiting'}");
}

PROCESS_TEST(host_command, the_admin_hosts_anybodys_tournament_and_its_computers) {
    const char *token = "the-admins-own-long-token";
    Server *server =
        server_start((ServerOptions){.environment = {text("MORPION_ADMIN_TOKEN=%s", token)}});
    Tournament cup = tournament_open(
        server, 1,
        HOSTED_AT_LEISURE ", 'game': 'tempest', 'options': {'max_plies': 200}, 'opening_plies': 3");
    expect_status(tournament_act(cup, cup.organiser, "join", "'computer': 1"), 200);
    hand_in_text(cup, entrant(server, 1), "filename=bot.py", pupil_source("none"));
    Process *host = hosting_start(with_token(anonymous(server), token), NULL);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    tournament_await_end(cup);
    Reply *games = expect_json(get(cup.organiser, "/v1/matches?tournament=%s", cup.id), 200,
                               "{'items.#': 1, 'items.0.opening_plies': 3}");
    require(reply_number(games, "items.0.ply") > 5 && !reply_find(games, "items.0.result.cause"),
            "it was not played:\n%s", reply_describe(games));
    require(!strstr(hosting_stop(host, SIGTERM)->err, "step-down"),
            "the admin cannot step down:\n%s", host->err);
    server_verify(server);
}
