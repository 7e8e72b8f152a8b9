/* Making a tournament, who may do what to it, and its life before the first round. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

static Reply *patch(Tournament cup, Client client, const char *members) {
    return request(client, "PATCH", text("/v1/tournaments/%s", cup.id), quoted("{%s}", members));
}

SERVER_TEST(tournament_entry, a_new_one_is_open_and_survives_a_crash) {
    Client ada = sign_up(server, "ada");
    Reply *created = post(ada, "/v1/tournaments",
                          "name=Coupe+d%%27%%C3%%A9t%%C3%%A9&game=tempest&format=Swiss&rounds=5&"
                          "clock.per_move_ms=1000");
    expect_json(created, 201,
                "{'name': 'Coupe d\\u0027été', 'organiser': 'ada', 'game': 'tempest', 'format': "
                "'swiss', 'status': 'open', 'rounds': 5, 'entrants': [], 'games_per_pairing': 1, "
                "'first_move_ms': 60000, 'round_delay_ms': 0, 'rated': false}");
    Tournament cup = {reply_text(created, "id"), ada};
    expect_header(created, "Location", text("/v1/tournaments/%s", cup.id));
    server_kill(server);
    server_restart(server);
    expect_same(tournament_get(cup, ""), created, "");
    expect_json(tournament_get(cup, "rounds"), 200, "{'items': []}");
    expect_json(tournament_get(cup, "standings"), 200, "{'items': []}");
}

SERVER_TEST(tournament_entry, a_bad_field_is_refused_by_name) {
    Client ada = sign_up(server, "ada");
    const char *cases[][2] = {
        {"'name': null", "name"},
        {"'name': '  '", "name"},
        {"'name': 'a\\nb'", "name"},
        {text("'name': '%s'", text_repeat("n", 1000)), "name"},
        {"'game': 'chess'", "game"},
        {"'format': null", "format"},
        {"'format': 'league'", "format"},
        {"'format': 'ladder'", "ends_at"},
        {"'ends_at': '2999-01-01'", "ends_at"},
        {"'starts_at': '2001-01-01'", "starts_at"},
        {"'clock': null", "clock"},
        {"'format': 'swiss'", "rounds"},
        {"'format': 'swiss', 'rounds': 0", "rounds"},
        {"'format': 'swiss', 'rounds': 101", "rounds"},
        {"'rounds': 3", "rounds"},
        {"'games_per_pairing': 0", "games_per_pairing"},
        {"'games_per_pairing': 101", "games_per_pairing"},
        {"'first_move_ms': 0", "first_move_ms"},
        {"'round_delay_ms': -1", "round_delay_ms"},
        {"'invited': ['nobody']", "invited"},
        {"'prize': 1", "prize"},
        {text("'game': 'tempest', 'rated': true, 'options': %s", tempest_won_on_points.options),
         "rated"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_invalid(tournament_create(ada, cases[i][0]), cases[i][1]);
    expect_problem(tournament_create(anonymous(server), ""), 401, "unauthorized");
    expect_json(get(ada, "/v1/tournaments"), 200, "{'items': []}");
}

SERVER_TEST(tournament_entry, an_idempotency_key_creates_one) {
    Client ada = with_header(sign_up(server, "ada"), "Idempotency-Key: k1");
    Reply *first = expect_status(tournament_create(ada, ""), 201);
    Reply *repeat = expect_same(expect_status(tournament_create(ada, ""), 201), first, "");
    expect_header(repeat, "Location", reply_text(first, "id"));
    expect_problem(tournament_create(ada, "'name': 'Other'"), 422, "idempotency_mismatch");
    expect_problem(match_create(ada, "'game': 'ultimate'"), 422, "idempotency_mismatch");
    expect_json(get(anonymous(server), "/v1/tournaments"), 200, "{'items.#': 1}");
}

static void expect_only(Reply *list, Tournament cup) {
    expect_json(list, 200, "{'items.#': 1, 'items.0.id': '%s', 'next_cursor': null}", cup.id);
}

SERVER_TEST(tournament_entry, the_list_filters_and_pages) {
    Tournament running = tournament_start(server, 2, "");
    Tournament tempest = tournament_open(server, 0, "'game': 'tempest'");
    Tournament open = tournament_open(server, 0, "");
    Client anyone = anonymous(server);
    expect_only(get(anyone, "/v1/tournaments?status=running"), running);
    expect_only(get(anyone, "/v1/tournaments?game=tempest"), tempest);
    expect_only(get(anyone, "/v1/tournaments?game=ultimate&status=open"), open);
    Reply *page = expect_json(get(anyone, "/v1/tournaments?limit=2"), 200,
                              "{'items.0.id': '%s', 'items.1.id': '%s'}", open.id, tempest.id);
    tournament_open(server, 0, "");
    expect_only(get(anyone, "/v1/tournaments?limit=2&cursor=%s", reply_text(page, "next_cursor")),
                running);
    expect_invalid(get(anyone, "/v1/tournaments?status=active"), "status");
    expect_invalid(get(anyone, "/v1/tournaments?cursor=nonsense"), "cursor");
}

SERVER_TEST(tournament_entry, an_unknown_one_is_not_found) {
    Tournament none = {"nothing", sign_up(server, "ada")};
    const char *parts[] = {"", "rounds", "standings"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        expect_problem(get(none.organiser, "/v1/tournaments/nothing/%s", parts[i]), 404,
                       "not_found");
    expect_problem(tournament_act(none, none.organiser, "join", ""), 404, "not_found");
    expect_problem(patch(none, none.organiser, "'name': 'Mine'"), 404, "not_found");
}

SERVER_TEST(tournament_entry, joining_and_withdrawing_may_be_repeated) {
    Tournament cup = tournament_open(server, 2, "");
    Client first = entrant(server, 1);
    expect_json(tournament_act(cup, first, "join", ""), 200, "{'entrants': ['p1', 'p2']}");
    expect_column(cup, "points", "1:0 2:0");
    for (int i = 0; i < 2; i++)
        expect_json(tournament_act(cup, first, "withdraw", ""), 200,
                    "{'entrants': ['p2'], 'withdrawn': []}");
    expect_problem(tournament_act(cup, cup.organiser, "start", ""), 409, "too_few_players");
    expect_json(tournament_act(cup, first, "join", ""), 200, "{'entrants': ['p2', 'p1']}");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_round(cup, 1, "2-1");
    expect_status(tournament_act(cup, first, "join", ""), 200);
    expect_problem(tournament_act(cup, entrant(server, 3), "join", ""), 409, "already_started");
}

SERVER_TEST(tournament_entry, only_the_organiser_runs_it) {
    Tournament cup = tournament_open(server, 2, "");
    Reply *before = tournament_get(cup, "");
    const char *cases[][2] = {
        {"start", ""}, {"cancel", ""}, {"withdraw", "'player': 'p2'"}, {"join", "'computer': 1"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        expect_problem(tournament_act(cup, entrant(server, 1), cases[i][0], cases[i][1]), 403,
                       "not_the_organiser");
        expect_problem(tournament_act(cup, anonymous(server), cases[i][0], cases[i][1]), 401,
                       "unauthorized");
    }
    expect_problem(patch(cup, entrant(server, 1), "'name': 'Mine'"), 403, "not_the_organiser");
    expect_same(tournament_get(cup, ""), before, "");
    expect_json(tournament_act(cup, cup.organiser, "withdraw", "'player': 'P2'"), 200,
                "{'entrants': ['p1']}");
    expect_invalid(tournament_act(cup, cup.organiser, "withdraw", "'player': 'nobody'"), "player");
}

SERVER_TEST(tournament_entry, invitations_keep_others_out_until_they_are_patched) {
    Client first = entrant(server, 1), second = entrant(server, 2), third = entrant(server, 3);
    Tournament cup = tournament_open(server, 0, "'invited': ['P1']");
    expect_status(tournament_act(cup, first, "join", ""), 200);
    expect_problem(tournament_act(cup, second, "join", ""), 403, "not_invited");
    expect_json(patch(cup, cup.organiser, "'name': 'Final'"), 200,
                "{'name': 'Final', 'invited': ['p1']}");
    expect_json(patch(cup, cup.organiser, "'invited': ['p1', 'p2']"), 200,
                "{'name': 'Final', 'invited': ['p1', 'p2']}");
    expect_invalid(patch(cup, cup.organiser, "'name': 'Lost', 'invited': ['nobody']"), "invited");
    expect_invalid(patch(cup, cup.organiser, "'game': 'tempest'"), "game");
    server_restart(server);
    expect_json(tournament_act(cup, second, "join", ""), 200, "{'name': 'Final'}");
    expect_problem(tournament_act(cup, third, "join", ""), 403, "not_invited");
    expect_status(patch(cup, cup.organiser, "'invited': []"), 200);
    expect_json(tournament_act(cup, third, "join", ""), 200, "{'entrants': ['p1', 'p2', 'p3']}");
}

SERVER_TEST(tournament_entry, racing_starts_make_one_round) {
    Tournament cup = tournament_open(server, 4, "");
    Reply *starts[6];
    for (int i = 0; i < COUNT_OF(starts); i++)
        starts[i] =
            request_begin(cup.organiser, "POST", text("/v1/tournaments/%s/start", cup.id), NULL);
    require(requests_count_status(starts, COUNT_OF(starts), 200) == 1, "not exactly one start");
    expect_problem(tournament_act(cup, cup.organiser, "start", ""), 409, "already_started");
    expect_json(get(cup.organiser, "/v1/matches?tournament=%s", cup.id), 200, "{'items.#': 2}");
}

SERVER_TEST(tournament_entry, a_full_field_takes_nobody_until_one_leaves) {
    Tournament cup = tournament_open(server, 128, "");
    Client late = entrant(server, 129);
    expect_mention(expect_problem(tournament_act(cup, late, "join", ""), 409, "tournament_full"),
                   "detail", "128");
    expect_status(tournament_act(cup, entrant(server, 1), "join", ""), 200);
    expect_status(tournament_act(cup, entrant(server, 1), "withdraw", ""), 200);
    expect_json(tournament_act(cup, late, "join", ""), 200, "{'entrants.#': 128}");
}
