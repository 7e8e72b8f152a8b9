#include "tests/server/features/submissions/fixture.h"

static Reply *log_of(Client client, const char *match, const char *query) {
    return get(client, "/v1/matches/%s/log%s", match, query);
}

static Client player_of(const Server *server, const char *match, const char *side) {
    Reply *shown = get(anonymous(server), "/v1/matches/%s", match);
    return entrant(server, reply_text(shown, text("players.%s.0", side))[1] - '0');
}

SERVER_TEST(program_logs, each_is_plain_text_for_its_owner_and_the_organisers) {
    Tournament cup = hosted_start(server, 3, "");
    Host host = host_start(cup.organiser, "");
    const char *match = reply_text(host_await_tasks(host, 1), "items.0.id");
    Client x = player_of(server, match, "x"), o = player_of(server, match, "o");
    cr_expect_str_eq(expect_status(log_of(x, match, ""), 200)->body.data, "");
    play_crash(host, "<script>é</script>\\n", "");

    Reply *log = expect_status(log_of(x, match, ""), 200);
    cr_expect_str_eq(log->body.data, "<script>é</script>\n");
    expect_header(log, "Content-Type", "text/plain; charset=utf-8");
    expect_header(log, "X-Content-Type-Options", "nosniff");
    cr_expect_str_eq(log_of(cup.organiser, match, "?side=x")->body.data, log->body.data);
    cr_expect_str_eq(expect_status(log_of(o, match, "?side=o"), 200)->body.data, "");
    expect_invalid(log_of(cup.organiser, match, ""), "side");
    expect_problem(log_of(o, match, "?side=x"), 404, "not_found");
    expect_problem(log_of(entrant(server, 4), match, "?side=x"), 404, "not_found");
    expect_problem(log_of(entrant(server, 4), match, ""), 404, "not_found");
    Match ordinary = match_of_ada_and_bob(server);
    expect_problem(log_of(ordinary.x, ordinary.id, ""), 404, "not_found");
    server_verify(server);
}

SERVER_TEST(program_logs, a_full_one_comes_back_whole_and_is_stored_compressed) {
    Tournament cup = hosted_start(server, 2, "");
    const char *flood = text_repeat("0123456789abcdef", 4 * KIB);
    const char *match = play_crash(host_start(cup.organiser, ""), flood, flood);
    cr_expect(strcmp(log_of(cup.organiser, match, "?side=o")->body.data, flood) == 0);
    cr_expect_lt(ask_number(server->db, "SELECT sum(length(packed)) FROM program_logs"), 4L * KIB);
}

SERVER_TEST(program_logs, an_entrant_who_floods_pushes_out_only_their_own_oldest) {
    Tournament cup = tournament_open(server, 2, HOSTED);
    Reply *quiet = host_hand_in(cup, 2, "quiet"), *versions[16];
    settle(cup, quiet, "'status': 'failed', 'log': 'kept'");
    for (int i = 0; i < COUNT_OF(versions); i++) {
        versions[i] = host_hand_in(cup, 1, "loud");
        settle(cup, versions[i], text("'status': 'failed', 'log': '%s'", noise(60 * KIB, 1)));
    }
    expect_mention(show_program(cup.organiser, versions[0]), "log", "no longer kept");
    expect_json(show_program(cup.organiser, versions[8]), 200, "{'log': '%s'}", noise(60 * KIB, 1));
    expect_json(show_program(cup.organiser, quiet), 200, "{'log': 'kept'}");
    server_verify(server);
}

/* The site has 256 KiB for logs, and one creator's tournaments 32 of those. */
PROCESS_TEST(program_logs, the_creator_who_has_the_most_makes_way_when_the_site_is_full) {
    Server *server = server_start((ServerOptions){.flags = {"--program-storage-mb", "1"}});
    Tournament small = hosted_start(server, 2, "");
    const char *kept = play_crash(host_start(small.organiser, ""), "kept", "");

    Tournament loud = hosted_start(server, 2, "'games_per_pairing': 2");
    Host host = host_start(loud.organiser, "");
    const char *first = play_crash(host, noise(45 * KIB, 1), "");
    const char *second = play_crash(host, noise(45 * KIB, 2), "");
    expect_mention(log_of(loud.organiser, first, "?side=x"), "detail", "no longer kept");
    expect_status(log_of(loud.organiser, second, "?side=x"), 200);

    for (int i = 0; i < 10; i++) {
        Tournament other = tournament_open(server, 1, HOSTED);
        settle(other, host_hand_in(other, 1, "x"),
               text("'status': 'failed', 'log': '%s'", noise(44 * KIB, 3)));
    }
    expect_status(log_of(loud.organiser, second, "?side=x"), 404);
    cr_expect_leq(ask_number(server->db, "SELECT sum(cost) FROM program_logs"), 256L * KIB);
    cr_expect_str_eq(log_of(small.organiser, kept, "?side=x")->body.data, "kept");
    server_verify(server);
}
