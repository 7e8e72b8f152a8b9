/* Finding and suspending players, and what a client asks about them. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define RATED "'game': 'ultimate', 'rated': true"

SERVER_TEST(directory, finds_a_name_by_its_beginning_whatever_its_accents) {
    Client zoe = sign_up(server, "Zoé"), anyone = anonymous(server);
    sign_up(server, "ZOEY");
    sign_up(server, "Zou");
    Reply *bot = post(anyone, "/v1/players", "name=zoebot&bot=true");
    Reply *page =
        expect_json(get(anyone, "/v1/players?q=z%%C3%%96e&limit=2"), 200,
                    "{'items.0.name': 'Zoé', 'items.1.name': 'zoebot', 'items.0.online': false}");
    expect_json(get(anyone, "/v1/players?q=zoe&cursor=%s", reply_text(page, "next_cursor")), 200,
                "{'items.#': 1, 'items.0.name': 'ZOEY', 'next_cursor': null}");
    expect_json(get(anyone, "/v1/players?q=z&bot=true"), 200, "{'items.#': 1}");
    expect_json(get(anyone, "/v1/players?ids=%s,nobody,%s", reply_text(bot, "id"),
                    reply_text(page, "items.0.id")),
                200, "{'items.#': 2, 'items.0.name': 'zoebot'}");
    events_open(zoe, "/v1/me/events");
    expect_json(get(anyone, "/v1/players?online=true"), 200,
                "{'items.#': 1, 'items.0.name': 'Zoé', 'items.0.online': true}");
    expect_json(get(anyone, "/v1/players?online=false&q=z"), 200, "{'items.#': 3}");
}

SERVER_TEST(directory, a_search_in_ascii_finds_any_latin_letter) {
    Client anyone = anonymous(server);
    expect_status(post(anyone, "/v1/players", "name=Łukasz"), 201);
    expect_status(post(anyone, "/v1/players", "name=Søren"), 201);
    sign_up(server, "luke");
    expect_json(get(anyone, "/v1/players?q=luk"), 200,
                "{'items.#': 2, 'items.0.name': 'Łukasz', 'items.1.name': 'luke'}");
    expect_json(get(anyone, "/v1/players?q=soren"), 200, "{'items.#': 1, 'items.0.name': 'Søren'}");
    expect_json(get(anyone, "/v1/players?q=S%%C3%%98R"), 200, "{'items.#': 1}");
}

static Match beat(Client winner, Client loser) {
    Match match = match_start(winner, loser, RATED);
    match_play(match, TWELVE_PLIES);
    expect_status(match_act(loser, match.id, "resign"), 200);
    return match;
}

PROCESS_TEST(directory, a_suspension_refuses_tokens_until_it_is_lifted) {
    Server *server = server_start((ServerOptions){.flags = {"--admin-token", "the-admin-token"}});
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"),
           admin = with_token(ada, "the-admin-token");
    beat(ada, bob);
    Events events = events_open(ada, "/v1/me/events");
    expect_json(request(admin, "PATCH", "/v1/players/ada", "suspended=true"), 200,
                "{'suspended': true}");
    events_expect_end(&events);
    expect_problem(get(ada, "/v1/me"), 403, "suspended");
    expect_json(get(bob, "/v1/leaderboard?game=ultimate"), 200, "{'items.#': 1}");
    expect_status(request(admin, "PATCH", "/v1/players/ada", "suspended=false"), 200);
    expect_json(get(ada, "/v1/leaderboard?game=ultimate"), 200, "{'items.0.name': 'ada'}");
}

PROCESS_TEST(directory, a_suspended_player_may_sign_out_and_do_nothing_else) {
    Server *server = server_start((ServerOptions){.flags = {"--admin-token", "the-admin-token"}});
    Client ada = sign_up(server, "ada"), admin = with_token(ada, "the-admin-token");
    Client phone = with_token(ada, reply_text(post(ada, "/v1/tokens", "{}"), "token"));
    expect_status(request(admin, "PATCH", "/v1/players/ada", "suspended=true"), 200);
    /* A signing out that is refused must not leave the token in the cache, as a good one. */
    expect_status(request(phone, "DELETE", "/v1/tokens/current?colour=red", NULL), 422);
    expect_problem(get(phone, "/v1/me"), 403, "suspended");
    expect_status(request(phone, "DELETE", "/v1/tokens/current", NULL), 204);
    expect_problem(request(phone, "DELETE", "/v1/tokens/current", NULL), 401, "unauthorized");
    expect_problem(get(ada, "/v1/me"), 403, "suspended");
    expect_status(request(admin, "PATCH", "/v1/players/ada", "suspended=false"), 200);
    expect_problem(get(phone, "/v1/me"), 401, "unauthorized");
    expect_status(get(ada, "/v1/me"), 200);
}

PROCESS_TEST(directory, an_idle_leader_turns_provisional_and_gives_way) {
    Server *server = server_start_in_shifted_time();
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy");
    Match first = beat(ada, bob);
    expect_json(match_show(first), 200, "{'rating_change': {'x': 162.31, 'o': -162.31}}");
    for (int game = 0; game < 24; game++)
        beat(game % 3 ? ada : bob, game % 3 ? bob : ada);
    Reply *graph = expect_json(
        get(cy, "/v1/players/ada/ratings?game=ultimate"), 200,
        "{'items.#': 25, 'items.24.match': '%s', 'items.24.rating': 1662.31}", first.id);
    expect_json(get(cy, "/v1/leaderboard?game=ultimate"), 200,
                "{'items.0.name': 'ada', 'items.0.provisional': false}");
    time_pass(server, 400L * DAY_S);
    for (int game = 0; game < 24; game++)
        beat(game % 2 ? cy : bob, game % 2 ? bob : cy);
    Reply *board = expect_json(get(cy, "/v1/leaderboard?game=ultimate"), 200,
                               "{'items.2.name': 'ada', 'items.2.provisional': true}");
    cr_assert_eq(reply_real(board, "items.2.rating"), reply_real(graph, "items.0.rating"));
    expect_named(tamper_and_verify(server, "UPDATE matches SET x_rating_change = 1 WHERE seq = 1"),
                 first.id);
}

SERVER_TEST(directory, a_replay_and_the_latest_results_take_one_request_each) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match older = match_start(ada, bob, "'game': 'ultimate'"), newer = beat(ada, bob);
    match_play(older, "e5");
    expect_json(match_move(bob, older.id, "a1", 1), 422, "{'rule': 'wrong_board'}");
    match_act(ada, older.id, "resign");
    match_act(ada, newer.id, "rematch");
    beat(bob, sign_up(server, "cy"));
    Reply *page = expect_json(get(ada, "/v1/matches?order=finished&player=ada&limit=1"), 200,
                              "{'items.0.id': '%s'}", older.id);
    expect_json(get(ada, "/v1/matches?order=finished&player=ada&cursor=%s",
                    reply_text(page, "next_cursor")),
                200, "{'items.#': 1, 'items.0.id': '%s', 'next_cursor': null}", newer.id);
    expect_json(get(ada, "/v1/matches?order=finished&rated=false"), 200, "{'items.#': 1}");
    cr_assert_str_eq(
        reply_dump(get(ada, "/v1/matches/%s/moves?include=state", newer.id), "items.0.state"),
        reply_dump(get(ada, "/v1/matches/%s?ply=1", newer.id), "state"));
}

SERVER_TEST(directory, a_players_tournaments_are_listed_and_synced_past_their_end) {
    Tournament cup = tournament_start(server, 2, "");
    tournament_open(server, 0, "");
    Client player = entrant(server, 1);
    expect_json(get(player, "/v1/tournaments?player=p1"), 200, "{'items.#': 1, 'items.0.id': '%s'}",
                cup.id);
    expect_json(get(player, "/v1/tournaments?organiser=%s", cup.organiser.name), 200,
                "{'items.#': 1}");
    Reply *sync =
        expect_json(get(player, "/v1/me/sync"), 200, "{'tournaments.#': 1, 'matches.#': 1}");
    Match game = tournament_win(cup, 1);
    const char *const winners[] = {"p1", "p2"};
    for (int i = 0; i < 2; i++) {
        sync = expect_json(get(player, "/v1/me/sync?cursor=%s", reply_text(sync, "next_cursor")),
                           200, "{'tournaments.0.winners': ['%s'], 'matches.#': 1, 'more': false}",
                           winners[i]);
        expect_json(get(player, "/v1/me/sync?cursor=%s", reply_text(sync, "next_cursor")), 200,
                    "{'tournaments': [], 'matches': []}");
        post(cup.organiser, match_path(game.id, "correct"), "winner=o");
    }
    expect_invalid(get(cup.organiser, "/v1/me/sync?cursor=%s", reply_text(sync, "next_cursor")),
                   "cursor");
}
