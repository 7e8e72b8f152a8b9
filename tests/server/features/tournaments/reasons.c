/* What a client is told before it asks to join, and why a tournament was cancelled. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

/* The forecast, and then the answer to the real request. */
static void expect_refusal(Tournament cup, Client player, int status, const char *code) {
    expect_json(get(player, "/v1/tournaments/%s/entry", cup.id), 200,
                "{'entered': false, 'refusal': '%s'}", code);
    expect_problem(tournament_act(cup, player, "join", ""), status, code);
}

static void expect_welcome(Tournament cup, Client player) {
    expect_json(get(player, "/v1/tournaments/%s/entry", cup.id), 200,
                "{'entered': false, 'refusal': null}");
    expect_status(tournament_act(cup, player, "join", ""), 200);
    expect_json(get(player, "/v1/tournaments/%s/entry", cup.id), 200,
                "{'entered': true, 'refusal': null}");
}

SERVER_TEST(reasons, an_entry_foretells_the_answer_to_a_join) {
    Tournament cup = tournament_open(server, 3, "");
    Client banned = entrant(server, 3), late = entrant(server, 4), stranger = entrant(server, 5);
    expect_json(tournament_get(cup, "entry"), 200, "{'entered': false, 'refusal': null}");
    tournament_disqualify_entrant(cup, 3);
    expect_refusal(cup, banned, 403, "disqualified");
    expect_status(tournament_change(cup, "'invited': ['p3', 'p4']"), 200);
    expect_refusal(cup, stranger, 403, "not_invited");
    expect_json(tournament_get(cup, "entry"), 200, "{'refusal': 'not_invited'}");
    expect_welcome(cup, late);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_refusal(cup, banned, 403, "disqualified");
    expect_refusal(cup, stranger, 409, "already_started");
    expect_json(tournament_act(cup, cup.organiser, "cancel", ""), 200,
                "{'cancel_reason': 'organiser'}");
    expect_refusal(cup, stranger, 409, "tournament_over");
    expect_problem(get(late, "/v1/tournaments/nothing/entry"), 404, "not_found");
}

SERVER_TEST(reasons, a_full_tournament_says_so_until_a_place_is_free) {
    Tournament cup = tournament_open(server, 0, "");
    int most = (int)reply_real(tournament_get(cup, ""), "max_entrants");
    for (int number = 1; number <= most; number++)
        expect_status(tournament_act(cup, entrant(server, number), "join", ""), 200);
    Client last = sign_up(server, "ada");
    expect_refusal(cup, last, 409, "tournament_full");
    expect_status(tournament_act(cup, entrant(server, 1), "withdraw", ""), 200);
    expect_welcome(cup, last);
}

PROCESS_TEST(reasons, the_server_says_why_it_cancelled) {
    Server *server = server_start_in_shifted_time();
    Tournament empty = tournament_open(server, 1, text("'starts_at': '%s'", date_in(HOUR_S))),
               forgotten = tournament_open(
                   server, 2, text("'format': 'ladder', 'ends_at': '%s'", date_in(HOUR_S))),
               orphan = tournament_open(server, 2, "");
    expect_json(tournament_get(empty, ""), 200, "{'cancel_reason': null}");
    expect_status(request(orphan.organiser, "DELETE", "/v1/me", NULL), 204);
    time_pass(server, HOUR_S + 1);
    tournament_await(empty, "cancel_reason", "'too_few_entrants'");
    tournament_await(forgotten, "cancel_reason", "'never_started'");
    expect_json(get(entrant(server, 1), "/v1/tournaments/%s", orphan.id), 200,
                "{'cancel_reason': 'no_organiser'}");
    server_verify(server);
}
