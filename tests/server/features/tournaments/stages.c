/* Entering the best of earlier tournaments, with `from`. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define ADMIN_TOKEN "an-admin-token-for-this-test"

static Tournament made(Client organiser, Reply *reply) {
    return (Tournament){reply_text(expect_status(reply, 201), "id"), organiser};
}

static Reply *act(Tournament cup, Client client, const char *action) {
    return expect_status(tournament_act(cup, client, action, ""), 200);
}

static Tournament start_group(Client teacher, int first, int last, const char *settings) {
    Tournament group = made(teacher, tournament_create(teacher, settings));
    for (int number = first; number <= last; number++)
        act(group, entrant(teacher.server, number), "join");
    act(group, teacher, "start");
    return group;
}

static Tournament play_out(Tournament cup) {
    int rounds = reply_number(tournament_get(cup, ""), "rounds");
    for (int round = 1; round <= rounds; round++)
        tournament_favourites_win(cup, round);
    tournament_await_end(cup);
    return cup;
}

/* A round robin of pFIRST to pLAST, who finish in that order. */
static Tournament group_of(Client teacher, int first, int last) {
    return play_out(start_group(teacher, first, last, ""));
}

static const char *top(Tournament group, int count) {
    return text("{'tournament': '%s', 'top': %d}", group.id, count);
}

static Reply *knockout(Client teacher, const char *sources, const char *more) {
    return tournament_create(teacher, text("'format': 'knockout', 'from': [%s]%s", sources, more));
}

SERVER_TEST(stages, each_winner_meets_the_other_group_s_second) {
    Client teacher = sign_up(server, "teacher");
    Tournament a = group_of(teacher, 1, 3), b = group_of(teacher, 4, 6);
    const char *sources = text("%s, %s", top(a, 2), top(b, 2));
    Reply *reply = expect_json(knockout(teacher, sources, ""), 201,
                               "{'entrants': ['p1', 'p4', 'p2', 'p5'], 'from': [%s], 'ties': [], "
                               "'seeds': ['p1', 'p4', 'p2', 'p5'], 'status': 'open'}",
                               sources);
    Tournament cup = made(teacher, reply);
    expect_json(get(entrant(server, 5), "/v1/tournaments?player=p5&status=open"), 200,
                "{'items.0.id': '%s'}", cup.id);
    cr_assert_not_null(strstr(get(entrant(server, 5), "/v1/me/sync")->body.data, cup.id));
    act(cup, teacher, "start");
    expect_round(cup, 1, "1-5 2-4");
    const char *const forms[] = {
        text("from=%s:2,%s:2", a.id, b.id),
        text("from.0.tournament=%s&from.0.top=2&from.1.tournament=%s&from.1.top=2", a.id, b.id)};
    for (int i = 0; i < COUNT_OF(forms); i++)
        expect_same(post(teacher, "/v1/tournaments",
                         "name=Cup&game=ultimate&format=knockout&clock.per_move_ms=9000&%s",
                         forms[i]),
                    reply, "entrants");
    expect_json(knockout(teacher, sources, ", 'seeds': ['p5', 'p3']"), 201,
                "{'seeds': ['p5', 'p3', 'p1', 'p4', 'p2'], 'entrants.#': 4}");
    expect_named(tamper_and_verify(server, "UPDATE qualifiers SET player = player + 1000"),
                 "names a player");
}

SERVER_TEST(stages, mates_of_three_groups_are_kept_apart) {
    Client teacher = sign_up(server, "teacher");
    Tournament a = group_of(teacher, 1, 2), b = group_of(teacher, 3, 4),
               c = group_of(teacher, 5, 6);
    Tournament cup =
        made(teacher, knockout(teacher, text("%s, %s, %s", top(a, 2), top(b, 2), top(c, 9)), ""));
    act(cup, teacher, "start");
    expect_round(cup, 1, "6-4 2-5 1 3");
}

PROCESS_TEST(stages, the_next_best_moves_up_for_whoever_cannot_come) {
    Server *server =
        server_start((ServerOptions){.environment = {"MORPION_ADMIN_TOKEN=" ADMIN_TOKEN}});
    Client teacher = sign_up(server, "teacher");
    Tournament group = start_group(teacher, 1, 9, "'format': 'swiss', 'rounds': 1");
    tournament_win(group, 1);
    act(group, entrant(server, 1), "withdraw");
    play_out(group);
    tournament_disqualify_entrant(group, 2);
    expect_status(request(entrant(server, 3), "PUT", "/v1/me/blocks/teacher", NULL), 204);
    expect_status(request(teacher, "PUT", "/v1/me/blocks/p4", NULL), 204);
    expect_status(
        request(with_token(teacher, ADMIN_TOKEN), "PATCH", "/v1/players/p9", "suspended=true"),
        200);
    expect_status(request(entrant(server, 6), "DELETE", "/v1/me", NULL), 204);
    expect_json(knockout(teacher, top(group, 3), ""), 201,
                "{'entrants': ['p5', 'p7', 'p8'], 'ties': []}");
}

SERVER_TEST(stages, corrections_count_until_it_is_made) {
    Client teacher = sign_up(server, "teacher");
    Tournament group = start_group(teacher, 1, 2, "");
    Match game = tournament_win(group, 1);
    tournament_await_end(group);
    Tournament before = made(teacher, knockout(teacher, top(group, 1), ""));
    expect_status(post(teacher, match_path(game.id, "correct"), "winner=o"), 200);
    expect_json(knockout(teacher, top(group, 1), ""), 201, "{'entrants': ['p2']}");
    tournament_disqualify_entrant(group, 1);
    expect_json(tournament_get(before, ""), 200, "{'entrants': ['p1']}");
}

SERVER_TEST(stages, a_tie_at_the_cut_is_shown_and_can_be_settled) {
    Client teacher = sign_up(server, "teacher");
    Tournament group = play_out(start_group(teacher, 1, 6, "'format': 'swiss', 'rounds': 1"));
    expect_json(knockout(teacher, top(group, 2), ""), 201,
                "{'entrants': ['p1', 'p2'], 'ties': [{'tournament': '%s', 'rank': 1, "
                "'entered': ['p1', 'p2'], 'left_out': ['p3'], 'settled_by': 'seed'}]}",
                group.id);
    expect_json(knockout(teacher, top(group, 2), ", 'tie_order': ['p6', 'p3', 'p1']"), 201,
                "{'entrants': ['p3', 'p1'], 'ties.0.left_out': ['p2'], "
                "'ties.0.settled_by': 'tie_order', 'tie_order': ['p6', 'p3', 'p1']}");
    expect_json(knockout(teacher, top(group, 2), ", 'tie_order': ['p3']"), 201,
                "{'entrants': ['p3', 'p1'], 'ties.0.settled_by': 'seed'}");
    expect_json(knockout(teacher, top(group, 3), ""), 201, "{'entrants.#': 3, 'ties': []}");
    expect_invalid(knockout(teacher, "", ", 'tie_order': ['p3']"), "tie_order");
}

SERVER_TEST(stages, one_who_is_in_two_groups_comes_once_from_the_better_place) {
    Client teacher = sign_up(server, "teacher");
    Tournament a = group_of(teacher, 1, 5), b = group_of(teacher, 2, 4);
    expect_json(tournament_create(teacher, text("'from': [%s, %s]", top(a, 2), top(b, 2))), 201,
                "{'entrants': ['p1', 'p2', 'p3', 'p4']}");
}

SERVER_TEST(stages, pupils_keep_their_labels_and_computers_come_too) {
    Client teacher = sign_up(server, "teacher"), colleague = sign_up(server, "colleague");
    Tournament group =
        made(teacher, tournament_create(teacher, text("'format': 'ladder', 'ends_at': '%s', "
                                                      "'organisers': ['colleague']",
                                                      date_in(DAY_S))));
    expect_status(tournament_act(group, teacher, "join", "'computer': 2"), 200);
    expect_status(
        tournament_act(group, teacher, "roster",
                       "'rows': [{'name': 'Ada', 'id': '007'}, {'name': 'Bo', 'id': '8'}]"),
        200);
    act(group, teacher, "start");
    expect_json(tournament_change(group, "'ends_at': 'now'"), 200, "{'status': 'finished'}");
    Tournament cup = made(colleague, knockout(colleague, top(group, 2), ""));
    expect_json(get(colleague, "/v1/tournaments/%s/standings", cup.id), 200,
                "{'items.#': 2, 'items.0.name': 'computer-2', 'items.1.label': 'Ada', "
                "'items.1.external_id': '007'}");
    cr_assert_null(strstr(tournament_get(cup, "")->body.data, "Ada"));
    server_verify(server);
}

SERVER_TEST(stages, a_source_must_be_one_s_own_and_finished) {
    Client teacher = sign_up(server, "teacher"), other = sign_up(server, "other");
    Tournament done = group_of(teacher, 1, 2), running = start_group(teacher, 1, 2, "");
    expect_problem(knockout(other, top(done, 1), ", 'organisers': ['teacher']"), 403,
                   "not_the_organiser");
    const char *both = text("%s, %s", top(done, 1), top(running, 1));
    expect_json(knockout(teacher, both, ""), 422,
                "{'field': 'from.1.tournament', 'rule': 'not_finished'}");
    act(running, teacher, "cancel");
    expect_invalid(knockout(teacher, both, ""), "from.1.tournament");
    expect_invalid(knockout(teacher, text("%s, %s", top(done, 1), top(done, 2)), ""),
                   "from.1.tournament");
    expect_invalid(knockout(teacher, "{'tournament': 'none', 'top': 1}", ""), "from.0.tournament");
    expect_invalid(knockout(teacher, top(done, 0), ""), "from.0.top");
    expect_invalid(tournament_change(done, text("'from': [%s]", top(done, 1))), "from");
    expect_json(get(teacher, "/v1/tournaments"), 200, "{'items.#': 2}");
}

SERVER_TEST(stages, the_format_s_limit_holds) {
    Client teacher = sign_up(server, "teacher");
    Tournament group = made(
        teacher,
        tournament_create(teacher, text("'format': 'ladder', 'ends_at': '%s'", date_in(DAY_S))));
    const char *rows = "'Pupil 0'";
    for (int i = 1; i < 130; i++)
        rows = text("%s, 'Pupil %d'", rows, i);
    expect_status(tournament_act(group, teacher, "roster", text("'rows': [%s]", rows)), 200);
    act(group, teacher, "start");
    expect_status(tournament_change(group, "'ends_at': 'now'"), 200);
    expect_problem(tournament_create(teacher, text("'from': [%s]", top(group, 129))), 409,
                   "tournament_full");
    expect_json(tournament_create(teacher, text("'from': [%s]", top(group, 128))), 201,
                "{'entrants.#': 128, 'ties.0.entered.#': 128, 'ties.0.left_out.#': 2}");
}

SERVER_TEST(stages, a_list_of_guests_does_not_shut_them_out) {
    Client teacher = sign_up(server, "teacher");
    Tournament group = group_of(teacher, 1, 3);
    Tournament cup = made(teacher, knockout(teacher, top(group, 2), ", 'invited': ['teacher']"));
    expect_json(act(cup, entrant(server, 1), "withdraw"), 200, "{'entrants': ['p2']}");
    act(cup, entrant(server, 1), "join");
    expect_problem(tournament_act(cup, entrant(server, 3), "join", ""), 403, "not_invited");
    expect_json(act(cup, teacher, "start"), 200, "{'entrants': ['p1', 'p2']}");
}

/* The store is put back to how a crash would leave it before anybody was entered. */
PROCESS_TEST(stages, no_start_leaves_out_those_who_are_still_to_be_entered) {
    Server *server = server_start_in_shifted_time();
    Client teacher = sign_up(server, "teacher");
    Tournament group = group_of(teacher, 1, 4);
    Tournament cup = made(
        teacher, knockout(teacher, top(group, 4), text(", 'starts_at': '%s'", date_in(MINUTE_S))));
    const char *report = tamper_and_verify(
        server, "INSERT INTO named_players SELECT tournament, 4, 0, player, 0 FROM qualifiers");
    expect_named(report, cup.id);
    run_sql(server->db, "DELETE FROM entrants WHERE tournament = 2");
    run_sql(server->db, "DELETE FROM qualifiers");
    run_sql(server->db, "INSERT INTO work VALUES (19, 2, 0, 0, 1000000000000)");
    server_restart(server);
    expect_problem(tournament_act(cup, teacher, "start", ""), 503, "overloaded");
    act(cup, entrant(server, 3), "join");
    expect_status(request(entrant(server, 2), "PUT", "/v1/me/blocks/teacher", NULL), 204);
    time_pass(server, 2L * MINUTE_S);
    expect_json(tournament_await_round(cup, 1), 200, "{'entrants': ['p1', 'p3', 'p4']}");
    server_verify(server);
}

SERVER_TEST(stages, a_retry_gets_the_first_answer_whatever_has_changed) {
    Client teacher = sign_up(server, "teacher"), colleague = sign_up(server, "colleague");
    Tournament group = play_out(start_group(teacher, 1, 2, "'organisers': ['colleague']"));
    Client retrying = with_header(colleague, "Idempotency-Key: finals");
    Reply *first = expect_status(knockout(retrying, top(group, 2), ""), 201);
    expect_status(tournament_change(group, "'organisers': []"), 200);
    expect_same(expect_status(knockout(retrying, top(group, 2), ""), 201), first, "");
    expect_problem(knockout(retrying, top(group, 1), ""), 422, "idempotency_mismatch");
    expect_problem(knockout(colleague, top(group, 2), ""), 403, "not_the_organiser");
}

SERVER_TEST(stages, a_stranger_who_withdraws_is_not_entered_again_by_any_way) {
    Client teacher = sign_up(server, "teacher"), colleague = sign_up(server, "colleague");
    Tournament group = play_out(start_group(teacher, 1, 3, "'organisers': ['colleague']"));
    Tournament second = made(teacher, knockout(teacher, top(group, 2), ""));
    act(second, teacher, "start");
    play_out(second);
    Tournament unwanted = made(teacher, knockout(teacher, top(group, 2), ""));
    act(unwanted, entrant(server, 1), "withdraw");
    expect_status(tournament_act(unwanted, teacher, "withdraw", "'player': 'p2'"), 200);
    expect_json(knockout(colleague, top(group, 2), ""), 201, "{'entrants': ['p2', 'p3']}");
    expect_json(knockout(teacher, top(second, 2), ""), 201, "{'entrants': ['p2']}");
    expect_json(knockout(teacher, top(group_of(teacher, 1, 2), 1), ""), 201,
                "{'entrants': ['p1']}");
}

PROCESS_TEST(stages, a_stranger_is_entered_twenty_times_unless_they_play) {
    Server *server = server_start((ServerOptions){.rate_limit = true});
    Client teacher = sign_up(server, "teacher");
    Tournament group = group_of(teacher, 1, 2), stages[2];
    for (int i = 0; i < 2; i++) {
        stages[i] = made(teacher, knockout(teacher, top(group, 2), ""));
        act(stages[i], teacher, "start");
        if (i == 1)
            match_play(tournament_match(stages[i], 1), "e5 d4");
        play_out(stages[i]);
    }
    for (int i = 1; i < 20; i++)
        expect_json(knockout(teacher, top(i % 2 ? group : stages[0], 2), ""), 201,
                    "{'entrants.#': 2}");
    expect_json(knockout(teacher, top(group, 2), ""), 201, "{'entrants': []}");
    expect_json(knockout(teacher, top(stages[0], 2), ""), 201, "{'entrants': []}");
    expect_json(knockout(teacher, top(stages[1], 2), ""), 201, "{'entrants.#': 2}");
}

/* Each setting of a request, from the tournament that shows it. */
static Reply *copy(Client organiser, const Reply *shown, const Reply *description) {
    const char *name, *members = "";
    json_t *schema;
    json_object_foreach(reply_find(description, "components.schemas.TournamentRequest.properties"),
                        name, schema) {
        bool is_default = strstr(reply_dump(shown, "defaults"), text("\"%s\"", name));
        members = text("%s%s'%s': %s", members, *members ? ", " : "", name,
                       is_default ? "null" : reply_dump(shown, name));
    }
    return tournament_create(organiser, members);
}

SERVER_TEST(stages, every_setting_can_be_read_back_for_a_copy) {
    Client teacher = sign_up(server, "teacher");
    Tournament group = group_of(teacher, 1, 3);
    Reply *description = get(teacher, "/openapi.json");
    const char *const settings[] = {
        text("'from': [%s], 'tie_order': ['p2'], 'seeds': ['p3'], 'invited': ['p1'], "
             "'organisers': ['p2'], 'rated': true, 'opening_plies': 4",
             top(group, 2)),
        "'format': 'swiss', 'rounds': 5, 'games_per_pairing': 2, 'openings': [['e5', 'd4']], "
        "'clock': {'initial_ms': 9000, 'increment_ms': 5, 'first_move_extra_ms': 700}, "
        "'first_move_ms': null, 'round_delay_ms': 0, 'options': {'tiebreak': 'most_boards'}",
        text("'format': 'ladder', 'starts_at': '%s', 'ends_at': '%s', 'game': 'tempest', "
             "'rated': true",
             date_in(HOUR_S), date_in(DAY_S))};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        Reply *first = expect_status(tournament_create(teacher, settings[i]), 201);
        Reply *second = expect_status(copy(teacher, first, description), 201);
        json_object_set(second->json, "id", reply_find(first, "id"));
        json_object_set(second->json, "created_at", reply_find(first, "created_at"));
        expect_same(second, first, "");
    }
}
