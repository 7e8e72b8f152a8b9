/* Following, and taking invitations only from some. A pupil's class is in rosters/classmates.c. */
#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#define ULTIMATE "'game': 'ultimate'"
#define TEAMS ULTIMATE ", 'team_size': 3"
#define UNWELCOME "{'code': 'forbidden', 'rule': 'no_invitations'}"

static Reply *follow(Client by, const char *name) {
    return request(by, "PUT", text("/v1/me/follows/%s", name), NULL);
}

static Reply *unfollow(Client by, const char *name) {
    return request(by, "DELETE", text("/v1/me/follows/%s", name), NULL);
}

static void choose(Client player, const char *choice) {
    expect_json(request(player, "PATCH", "/v1/me", text("invitations_from=%s", choice)), 200,
                "{'invitations_from': '%s'}", choice);
}

static Reply *invite(Client by, Client player) {
    return match_create(by, text(ULTIMATE ", 'opponent': '%s'", player.name));
}

static const char *id_of(Reply *made) {
    return reply_text(expect_status(made, 201), "id");
}

static const char *finished_match(Client x, Client o) {
    const char *id = match_start(x, o, ULTIMATE).id;
    expect_status(match_act(x, id, "resign"), 200);
    return id;
}

WEBHOOK_TEST(follows, are_listed_with_who_is_online_until_a_block) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy");
    expect_status(follow(ada, "bob"), 204);
    expect_status(follow(ada, "BOB"), 204);
    expect_status(follow(ada, "cy"), 204);
    expect_problem(follow(ada, "ada"), 403, "forbidden");
    expect_problem(follow(ada, "computer-1"), 403, "forbidden");
    expect_problem(follow(ada, "nobody"), 404, "not_found");
    Reply *first = expect_json(get(ada, "/v1/me/follows?limit=1"), 200,
                               "{'items.#': 1, 'items.0.name': 'bob'}");
    expect_json(get(ada, "/v1/me/follows?cursor=%s", reply_text(first, "next_cursor")), 200,
                "{'items.#': 1, 'items.0.name': 'cy', 'next_cursor': null}");
    expect_json(get(ada, "/v1/me/follows?player=cy"), 200, "{'items.#': 1, 'items.0.name': 'cy'}");
    expect_json(get(cy, "/v1/me/follows?player=ada"), 200, "{'items': []}");

    events_open(cy, "/v1/me/events");
    expect_json(get(ada, "/v1/me/follows?online=true&limit=1"), 200,
                "{'items.0.name': 'cy', 'items.0.online': true, 'next_cursor': null}");
    expect_json(get(ada, "/v1/me/follows?online=false"), 200,
                "{'items.#': 1, 'items.0.name': 'bob'}");
    expect_status(request(the_admin(server), "PATCH", "/v1/players/cy", "suspended=true"), 200);
    expect_json(get(ada, "/v1/me/follows?online=true"), 200, "{'items': []}");
    expect_status(unfollow(ada, "cy"), 204);
    expect_status(unfollow(ada, "cy"), 204);

    expect_status(follow(bob, "ada"), 204);
    expect_status(request(bob, "PUT", "/v1/me/blocks/ada", NULL), 204);
    expect_json(follow(ada, "bob"), 403, "{'rule': 'blocked'}");
    expect_json(follow(bob, "ada"), 403, "{'rule': 'blocking'}");
    expect_status(request(bob, "DELETE", "/v1/me/blocks/ada", NULL), 204);
    expect_json(get(ada, "/v1/me/follows"), 200, "{'items': []}");
    expect_json(get(bob, "/v1/me/follows"), 200, "{'items': []}");
}

SERVER_TEST(follows, are_limited_and_go_with_a_removed_player) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *cup = reply_text(tournament_create(bob, "'format': 'swiss', 'rounds': 1"), "id");
    const char *list = "id";
    for (int i = 0; i < 1000; i += 4)
        list = text("%s\n%d\n%d\n%d\n%d", list, i + 1, i + 2, i + 3, i + 4);
    expect_status(request(bob, "POST", text("/v1/tournaments/%s/roster", cup), list), 200);
    run_sql(server->db,
            "INSERT INTO follows SELECT one.pk, other.pk FROM players one, players other"
            " WHERE (one.name = 'ada' AND other.enrolled_by > 0)"
            " OR (one.enrolled_by > 0 AND other.name = 'ada')");
    expect_json(follow(ada, "bob"), 403, "{'rule': 'too_many_follows'}");
    expect_status(follow(bob, "ada"), 204);
    expect_status(follow(bob, reply_text(get(ada, "/v1/me/follows?limit=1"), "items.0.name")), 204);
    expect_status(request(ada, "DELETE", "/v1/me", NULL), 204);
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM follows"), 1);
}

SERVER_TEST(follows, decide_who_may_reserve_a_seat) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy");
    expect_json(get(ada, "/v1/me"), 200, "{'invitations_from': 'anybody'}");
    cr_expect_null(reply_find(get(bob, "/v1/players/ada"), "invitations_from"));
    expect_invalid(request(ada, "PATCH", "/v1/me", "name=eve&invitations_from=class"),
                   "invitations_from");
    const char *bobs = id_of(invite(bob, ada)), *cys = id_of(invite(cy, ada));
    const char *hers = id_of(invite(ada, cy));
    const char *team = id_of(match_create(cy, TEAMS ", 'teammates': ['ada', 'bob']"));
    expect_status(follow(ada, "bob"), 204);
    expect_status(follow(cy, "ada"), 204);

    choose(ada, "followed");
    expect_json(get(ada, "/v1/matches?invited=ada"), 200, "{'items.#': 1, 'items.0.id': '%s'}",
                bobs);
    expect_json(get(cy, "/v1/matches/%s", cys), 200, "{'aborted.reason': 'declined'}");
    expect_json(get(cy, "/v1/matches/%s", team), 200, "{'status': 'waiting', 'invited': ['bob']}");
    expect_json(invite(cy, ada), 403, UNWELCOME);
    expect_json(match_create(cy, TEAMS ", 'teammates': ['ada']"), 403, UNWELCOME);
    expect_json(match_create(cy, TEAMS ", 'opponents': ['ada']"), 403, UNWELCOME);
    id_of(invite(bob, ada));
    expect_status(unfollow(ada, "bob"), 204);
    expect_json(get(ada, "/v1/matches?invited=ada"), 200, "{'items': []}");

    /* What she begins herself stays open. */
    expect_status(follow(ada, "bob"), 204);
    choose(ada, "nobody");
    expect_json(invite(bob, ada), 403, UNWELCOME);
    expect_json(match_act(cy, hers, "join"), 200, "{'status': 'active'}");
    expect_status(match_act(ada, team, "join"), 200);
    expect_status(post(ada, "/v1/matchmaking", "game=ultimate"), 201);
    expect_json(post(cy, "/v1/matchmaking", "game=ultimate"), 200, "{'status': 'active'}");
    id_of(match_create(ada, ULTIMATE ", 'computer': 1"));
    server_verify(server);
}

PROCESS_TEST(follows, let_a_stranger_offer_one_prompt_rematch) {
    Server *server = server_start_in_shifted_time();
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *declined = id_of(invite(bob, ada)), *old = finished_match(ada, bob);
    time_pass(server, HOUR_S + 1);
    choose(ada, "followed");
    expect_json(match_act(bob, declined, "rematch"), 403, UNWELCOME);
    expect_json(match_act(bob, old, "rematch"), 403, UNWELCOME);

    const char *played = finished_match(ada, bob);
    const char *withdrawn = id_of(match_act(bob, played, "rematch"));
    expect_status(match_act(bob, withdrawn, "abort"), 200);
    expect_json(match_act(bob, played, "rematch"), 403, UNWELCOME);
    expect_json(match_act(bob, withdrawn, "rematch"), 403, UNWELCOME);

    const char *taken = id_of(match_act(bob, finished_match(ada, bob), "rematch"));
    const char *ended = id_of(match_act(bob, finished_match(ada, bob), "rematch"));
    server_restart(server);
    expect_json(match_act(ada, taken, "join"), 200, "{'status': 'active'}");
    choose(ada, "nobody");
    expect_json(get(bob, "/v1/matches/%s", ended), 200, "{'aborted.reason': 'declined'}");
    played = finished_match(ada, bob);
    expect_json(match_act(bob, played, "rematch"), 403, UNWELCOME);
    id_of(match_act(ada, played, "rematch"));
    expect_json(match_act(bob, played, "rematch"), 200, "{'status': 'active'}");
}

SERVER_TEST(follows, decide_whose_tournaments_reach_a_player) {
    Tournament group = tournament_start(server, 2, "'format': 'knockout'");
    Client stranger = group.organiser, p1 = entrant(server, 1), ada = sign_up(server, "ada");
    tournament_win(group, 1);
    tournament_await_end(group);
    choose(p1, "followed");
    const char *stage = text("'from': [{'tournament': '%s', 'top': 1}]", group.id);
    expect_json(tournament_create(stranger, stage), 201, "{'entrants': ['p2']}");
    expect_status(follow(p1, stranger.name), 204);
    expect_json(tournament_create(stranger, stage), 201, "{'entrants': ['p1']}");

    Tournament cup = {id_of(tournament_create(stranger, "'invited': ['ada']")), stranger};
    await_value(server, "/v1/tournaments?invited=ada", "items.#", "1");
    choose(ada, "followed");
    expect_json(get(ada, "/v1/tournaments?invited=ada"), 200, "{'items': []}");
    expect_json(get(ada, "/v1/me/sync"), 200, "{'tournaments': []}");
    expect_json(tournament_create(stranger, "'organisers': ['ada']"), 403, UNWELCOME);
    expect_json(tournament_change(cup, "'organisers': ['ada']"), 403, UNWELCOME);

    /* Webhooks and push go by those who are told. */
    id_of(tournament_create(stranger, "'invited': ['ada', 'p2']"));
    await_value(server, "/v1/tournaments?invited=p2", "items.#", "1");
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM told_guests"), 2);
    expect_status(tournament_act(cup, ada, "join", ""), 200);
    server_verify(server);
}
