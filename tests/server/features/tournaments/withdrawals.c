/* Leaving a running tournament, and calling one off. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

SERVER_TEST(withdrawals, forfeit_the_present_game_and_all_later_ones) {
    Tournament cup = tournament_start(server, 4, "'games_per_pairing': 2, 'rated': true");
    Match match = tournament_match(cup, 1);
    Reply *poll =
        poll_begin(match.o, match.id, reply_number(match_play(match, "e5 d4"), "version"));
    for (int i = 0; i < 2; i++)
        expect_json(tournament_act(cup, match.x, "withdraw", ""), 200,
                    "{'entrants.#': 4, 'withdrawn': ['p1']}");
    expect_json(request_await(poll), 200, "{'result': {'winner': 'o', 'reason': 'forfeit'}}");
    for (int game = 0; game < 6; game++)
        tournament_favourites_win(cup, 1 + game / 2);
    tournament_await_end(cup);
    expect_column(cup, "points", "2:6 3:4 4:2 1:0");
    expect_json(get(match.x, "/v1/me"), 200, "{'scores.ultimate.lost': 6}");
    expect_json(get(match.x, "/v1/leaderboard?game=ultimate"), 200,
                "{'items.#': 1, 'items.0.name': 'p1', 'items.0.rating': 1337.69}");
    server_verify(server);
}

SERVER_TEST(withdrawals, of_everybody_end_any_format) {
    const char *formats[] = {"'round_robin'", "'knockout'", "'swiss', 'rounds': 5"};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        Tournament cup = tournament_start(server, 5, text("'format': %s", formats[i]));
        for (int number = 1; number <= 4; number++)
            expect_status(
                tournament_act(cup, cup.organiser, "withdraw", text("'player': 'p%d'", number)),
                200);
        tournament_await_end(cup);
        expect_json(expect_standings_add_up(cup), 200, "{'items.#': 5}");
    }
    expect_json(get(anonymous(server), "/v1/matches?status=active"), 200, "{'items': []}");
    server_verify(server);
}

SERVER_TEST(withdrawals, removing_a_player_withdraws_them_and_hides_the_name) {
    Tournament running = tournament_start(server, 4, "");
    Tournament open = tournament_open(server, 2, "");
    Client leaver = entrant(server, 1);
    Tournament own = {reply_text(tournament_create(leaver, ""), "id"), leaver};
    expect_status(request(leaver, "DELETE", "/v1/me", NULL), 204);
    expect_json(tournament_get(open, ""), 200, "{'entrants': ['p2']}");
    expect_json(tournament_get(own, ""), 200, "{'status': 'cancelled'}");
    expect_mention(tournament_get(running, ""), "withdrawn.0", "deleted-");
    for (int round = 1; round <= 3; round++)
        tournament_favourites_win(running, round);
    tournament_await_end(running);
    expect_mention(expect_standings_add_up(running), "items.3.name", "deleted-");
    expect_mention(tournament_get(running, "rounds"), "items.0.pairings.0.x", "deleted-");
    server_verify(server);
}

SERVER_TEST(withdrawals, a_running_tournament_outlives_its_organiser) {
    Tournament cup = tournament_start(server, 3, "");
    expect_problem(tournament_act(cup, cup.organiser, "withdraw", ""), 403, "not_a_player");
    expect_status(request(cup.organiser, "DELETE", "/v1/me", NULL), 204);
    for (int round = 1; round <= 3; round++)
        tournament_favourites_win(cup, round);
    expect_mention(tournament_await_end(cup), "organiser", "deleted-");
    server_verify(server);
}

static void expect_over(Tournament cup) {
    Client stranger = entrant(cup.organiser.server, 9);
    Reply *refusals[] = {
        tournament_act(cup, stranger, "join", ""),
        tournament_act(cup, entrant(cup.organiser.server, 2), "withdraw", ""),
        tournament_act(cup, cup.organiser, "start", ""),
        request(cup.organiser, "PATCH", text("/v1/tournaments/%s", cup.id), "name=Late"),
    };
    for (int i = 0; i < COUNT_OF(refusals); i++)
        expect_problem(refusals[i], 409, "tournament_over");
    expect_status(tournament_act(cup, entrant(cup.organiser.server, 1), "join", ""), 200);
}

SERVER_TEST(withdrawals, cancelling_aborts_unfinished_games_and_keeps_the_others) {
    Tournament cup = tournament_start(server, 4, "");
    Match over = tournament_win(cup, 1), begun = tournament_match(cup, 2);
    match_play(begun, "e5 d4 a1");
    for (int i = 0; i < 2; i++)
        expect_json(tournament_act(cup, cup.organiser, "cancel", ""), 200,
                    "{'status': 'cancelled'}");
    server_restart(server);
    expect_json(match_show(begun), 200, "{'status': 'aborted', 'result': null}");
    expect_json(match_show(over), 200, "{'status': 'finished'}");
    expect_json(tournament_get(cup, "rounds"), 200, "{'items.#': 1}");
    expect_column(cup, "points", "1:1 2:0 3:0 4:0");
    expect_over(cup);
    server_verify(server);
}

SERVER_TEST(withdrawals, come_too_late_once_it_has_finished) {
    Tournament cup = tournament_start(server, 2, "");
    tournament_win(cup, 1);
    tournament_await_end(cup);
    expect_over(cup);
    expect_problem(tournament_act(cup, cup.organiser, "cancel", ""), 409, "tournament_over");
}
