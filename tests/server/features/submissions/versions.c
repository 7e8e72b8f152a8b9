#include "tests/server/features/submissions/fixture.h"
#include "tests/support/time_travel.h"

static void expect_playing(Tournament tournament, int number, const Reply *version) {
    Reply *all = list_programs(tournament, tournament.organiser, text("player=p%d", number));
    for (int i = 0; i < reply_number(all, "items.#"); i++) {
        bool is_it = !strcmp(reply_text(all, text("items.%d.id", i)), reply_text(version, "id"));
        expect_json(all, 200, "{'items.%d.plays': %s}", i, is_it ? "true" : "false");
    }
}

static void expect_hidden(Tournament tournament, Client client, const Reply *version) {
    expect_problem(show_program(client, version), 404, "not_found");
    expect_problem(download(client, version), 404, "not_found");
    expect_problem(list_programs(tournament, client, "player=p1"), 404, "not_found");
}

static Tournament next_stage(Tournament group, Client creator, const char *settings) {
    Reply *made = tournament_create(creator, text(HOSTED ", 'from': '%s:2'%s", group.id, settings));
    return (Tournament){reply_text(expect_status(made, 201), "id"), creator};
}

static void finish(Tournament group) {
    Host host = host_start(group.organiser, "");
    play_crash(host, "", "");
    expect_status(request(host.owner, "DELETE", text("/v1/hosts/%s", host.id), NULL), 204);
    tournament_await_end(group);
}

SERVER_TEST(versions, the_ready_one_that_was_handed_in_last_plays) {
    Tournament cup = tournament_open(server, 2, HOSTED);
    Client p1 = entrant(server, 1);
    Reply *first = host_hand_in(cup, 1, "one"), *second = host_hand_in(cup, 1, "two");
    Reply *third = host_hand_in(cup, 1, "three");
    make_ready(cup, second);
    make_ready(cup, first);
    settle(cup, third, "'status': 'failed', 'language': 'python', 'log': 'SyntaxError: é'");
    expect_playing(cup, 1, second);
    expect_json(show_program(p1, third), 200,
                "{'status': 'failed', 'language': 'python', 'log': 'SyntaxError: é'}");
    Reply *other = host_hand_in(cup, 2, "other");
    expect_json(list_programs(cup, cup.organiser, "latest=true"), 200,
                "{'items.#': 3, 'items.0.id': '%s', 'items.1.id': '%s', 'items.2.id': '%s'}",
                reply_text(other, "id"), reply_text(third, "id"), reply_text(second, "id"));
    expect_json(list_programs(cup, p1, "latest=true"), 200, "{'items.#': 2}");

    Reply *again = host_hand_in(cup, 1, "one");
    expect_playing(cup, 1, second);
    make_ready(cup, again);
    expect_playing(cup, 1, again);
    server_verify(server);
}

SERVER_TEST(versions, lists_come_in_pages_with_the_newest_first) {
    Tournament cup = tournament_open(server, 3, HOSTED);
    for (int i = 0; i < 6; i++)
        host_hand_in(cup, i % 3 + 1, noise(i + 1, 0));
    const char *cases[][2] = {{"", "654321"}, {"&latest=true", "654"}, {"&player=p2", "52"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *sizes = "", *cursor = "";
        for (;;) {
            Reply *page =
                list_programs(cup, cup.organiser, text("limit=1%s%s", cases[i][0], cursor));
            sizes = text("%s%d", sizes, reply_number(page, "items.0.size"));
            if (json_is_null(reply_find(page, "next_cursor")))
                break;
            cursor = text("&cursor=%s", reply_text(page, "next_cursor"));
        }
        cr_expect_str_eq(sizes, cases[i][1]);
    }
}

PROCESS_TEST(versions, only_their_entrant_and_the_present_organisers_see_them) {
    Server *server =
        server_start((ServerOptions){.flags = {"--admin-token", "the-admin-token-of-this-test"}});
    Client admin = with_token(anonymous(server), "the-admin-token-of-this-test");
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Tournament cup = tournament_open(server, 3, HOSTED ", 'organisers': ['ada', 'bob']");
    Reply *version = host_hand_in(cup, 1, "secret");
    Client p1 = entrant(server, 1), allowed[] = {p1, cup.organiser, ada, bob, admin};
    for (int i = 0; i < COUNT_OF(allowed); i++) {
        expect_status(show_program(allowed[i], version), 200);
        expect_status(download(allowed[i], version), 200);
        expect_json(list_programs(cup, allowed[i], ""), 200, "{'items.#': 1}");
    }
    expect_invalid(hand_in(cup, admin, "filename=a.py", "x"), "player");
    expect_status(hand_in(cup, admin, "filename=a.py&player=p3", "x"), 202);
    expect_hidden(cup, entrant(server, 2), version);
    expect_json(list_programs(cup, entrant(server, 2), "latest=true"), 200, "{'items': []}");
    expect_hidden(cup, entrant(server, 4), version);
    expect_status(list_programs(cup, entrant(server, 4), ""), 404);
    expect_status(tournament_act(cup, ada, "step-down", ""), 200);
    expect_hidden(cup, ada, version);
    expect_status(request(cup.organiser, "PUT", "/v1/me/blocks/bob", NULL), 204);
    expect_hidden(cup, bob, version);

    /* Who withdraws before the start is no entrant after it. */
    expect_status(tournament_act(cup, p1, "withdraw", ""), 200);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_status(request(p1, "PATCH", "/v1/me", "name=renamed"), 200);
    expect_json(list_programs(cup, p1, ""), 200, "{'items.#': 1, 'items.0.player': 'renamed'}");
    expect_status(download(p1, version), 200);
}

SERVER_TEST(versions, those_that_wait_fail_when_the_event_is_cancelled) {
    Tournament cup = tournament_open(server, 2, HOSTED);
    host_hand_in(cup, 1, "one");
    Reply *version = host_hand_in(cup, 2, "two");
    Host host = host_start(cup.organiser, "'jobs': 2");
    host_await_tasks(host, 2);
    expect_status(tournament_act(cup, cup.organiser, "cancel", ""), 200);
    await_sql(server, "SELECT count(*) FROM programs WHERE status <= 1", 0);
    host_await_tasks(host, 0);
    Reply *shown = expect_json(show_program(cup.organiser, version), 200, "{'status': 'failed'}");
    expect_mention(shown, "log", "ended before");
    expect_status(download(cup.organiser, version), 200);
    server_verify(server);
}

SERVER_TEST(versions, an_entrant_who_comes_back_to_a_ladder_plays_with_what_they_had) {
    Tournament ladder = tournament_start(
        server, 2, text(HOSTED ", 'format': 'ladder', 'ends_at': '%s'", date_in(DAY_S)));
    Reply *version = host_hand_in(ladder, 1, "one");
    expect_status(tournament_act(ladder, entrant(server, 1), "withdraw", ""), 200);
    make_ready(ladder, version);
    make_ready(ladder, host_hand_in(ladder, 2, "two"));
    expect_status(tournament_act(ladder, entrant(server, 1), "join", ""), 200);
    Reply *tasks = host_await_tasks(host_start(ladder.organiser, ""), 1);
    expect_mention(tasks, "items.0.kind", "game");
    cr_expect(strstr(tasks->body.data, reply_text(version, "sha256")));
    server_verify(server);
}

SERVER_TEST(versions, a_later_stage_begins_with_them_and_another_game_needs_a_new_trial) {
    Tournament group = tournament_open(server, 2, HOSTED);
    Reply *one = host_hand_in(group, 1, "one");
    make_ready(group, one);
    settle(group, host_hand_in(group, 1, "broken"), "'status': 'failed'");
    make_ready(group, hand_in(group, entrant(server, 2), "filename=a.c&protocol=codingame", "two"));
    expect_status(tournament_act(group, group.organiser, "start", ""), 200);
    finish(group);

    Tournament final = next_stage(group, group.organiser, "");
    Reply *carried = expect_json(list_programs(final, entrant(server, 1), ""), 200,
                                 "{'items.#': 1, 'items.0.status': 'ready', 'items.0.plays': true,"
                                 " 'items.0.sha256': '%s', 'items.0.tournament': '%s'}",
                                 reply_text(one, "sha256"), final.id);
    cr_expect_str_neq(reply_text(carried, "items.0.id"), reply_text(one, "id"));
    expect_status(tournament_act(final, final.organiser, "start", ""), 200);
    finish(final);

    Tournament other = next_stage(final, group.organiser, ", 'game': 'tempest'");
    expect_json(list_programs(other, entrant(server, 1), ""), 200,
                "{'items.#': 1, 'items.0.status': 'waiting', 'items.0.plays': false}");
    expect_json(list_programs(other, entrant(server, 2), ""), 200,
                "{'items.#': 1, 'items.0.status': 'failed'}");
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM program_files"), 3);
    server_verify(server);
}

SERVER_TEST(versions, a_later_stage_also_tries_the_newest_that_was_never_tried) {
    Tournament group =
        hosted_start(server, 2, text("'submissions_close_at': '%s'", date_in(DAY_S)));
    Host host = host_start(group.organiser, "");
    host_await_tasks(host, 1);
    Reply *late = host_hand_in(group, 1, "late");
    play_crash(host, "", "");
    tournament_await_end(group);
    expect_json(list_programs(next_stage(group, group.organiser, ""), entrant(server, 1), ""), 200,
                "{'items.#': 2, 'items.0.status': 'waiting', 'items.0.sha256': '%s',"
                " 'items.1.plays': true}",
                reply_text(late, "sha256"));
    server_verify(server);
}

SERVER_TEST(versions, they_are_there_if_a_later_stage_is_only_then_made_hosted) {
    Tournament group = hosted_start(server, 2, "");
    finish(group);
    Reply *made = tournament_create(group.organiser, text("'from': '%s:2'", group.id));
    Tournament final = {reply_text(made, "id"), group.organiser};
    expect_status(tournament_change(final, HOSTED), 200);
    expect_status(tournament_act(final, final.organiser, "start", ""), 200);
    expect_json(host_await_tasks(host_start(final.organiser, ""), 1), 200,
                "{'items.0.kind': 'game'}");
    server_verify(server);
}

SERVER_TEST(versions, none_comes_along_once_the_creator_has_ceased_to_run_the_earlier_event) {
    Client ada = sign_up(server, "ada");
    Tournament group = hosted_start(server, 3, "'organisers': ['ada']");
    Host host = host_start(group.organiser, "");
    for (int game = 0; game < 3; game++)
        play_crash(host, "", "");
    tournament_await_end(group);
    Tournament final = next_stage(group, ada, "");
    expect_status(tournament_act(group, ada, "step-down", ""), 200);
    for (int number = 1; number <= 3; number++)
        expect_status(tournament_act(final, entrant(server, number), "join", ""), 200);
    expect_json(list_programs(final, ada, ""), 200, "{'items.#': 2}");
}

SERVER_TEST(versions, a_removal_erases_files_names_and_logs_but_not_anothers_equal_file) {
    Tournament cup = tournament_open(server, 2, HOSTED);
    Client p1 = entrant(server, 1);
    Reply *own = hand_in(cup, p1, "filename=Ada_Lovelace.zip", noise(300 * KIB, 1));
    settle(cup, own, "'status': 'ready', 'language': 'python', 'log': 'by Ada'");
    Reply *others = host_hand_in(cup, 2, "starter");
    make_ready(cup, others);
    settle(cup, host_hand_in(cup, 1, "starter"), "'status': 'failed'");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    const char *match = play_crash(host_start(cup.organiser, ""), "Ada was here", "so was Ada");
    const char *side =
        strcmp(reply_text(get(p1, "/v1/matches/%s", match), "players.x.0"), "p1") ? "o" : "x";

    expect_status(request(p1, "DELETE", "/v1/me", NULL), 204);
    Reply *shown = expect_json(show_program(cup.organiser, own), 200,
                               "{'filename': '', 'has_file': false, 'plays': false}");
    cr_expect_null(strstr(shown->body.data, "Ada"));
    expect_mention(download(cup.organiser, own), "detail", "no longer kept");
    expect_mention(get(cup.organiser, "/v1/matches/%s/log?side=%s", match, side), "detail",
                   "no longer kept");
    await_sql(server, "SELECT sum(length(bytes)) FROM program_parts", (long)strlen("starter"));
    cr_expect_eq(
        ask_number(server->db, "SELECT count(*) FROM program_logs WHERE length(packed) > 0"), 1);
    cr_expect_str_eq(download(entrant(server, 2), others)->body.data, "starter");
    server_verify(server);
}

SERVER_TEST(versions, verify_finds_each_kind_of_damage) {
    Tournament cup = hosted_start(server, 2, "");
    play_crash(host_start(cup.organiser, ""), "one", "two");
    tournament_await_end(cup);
    server_verify(server);
    const char *faults[][2] = {
        {"UPDATE program_parts SET bytes = (SELECT bytes FROM program_parts WHERE file = 2)",
         "does not have those bytes"},
        {"UPDATE program_logs SET packed = substr(packed, 1, 5)", "is damaged"},
        {"UPDATE matches SET x_program = o_program", "x_program is no kept version"},
        {"UPDATE latest_programs SET playing = 0", "the wrong version plays"},
        {"UPDATE program_usage SET bytes = bytes + 1", "a total of the room"},
        {"UPDATE programs SET file = 0 WHERE pk = 1", "should have been kept"},
        {"UPDATE program_files SET part_count = 0", "missing or cut short"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        run_sql(server->db, faults[i][0]);
        expect_named(expect_exit(morpion("verify", "--db", server->db), 1)->out, faults[i][1]);
    }
}
