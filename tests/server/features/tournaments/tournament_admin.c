/* The admin in the organiser's place, and tournaments that lose their organiser. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define ADMIN_TOKEN "the-admin-token"

PROCESS_TEST(tournament_admin, may_do_whatever_the_organiser_may) {
    Server *server = server_start((ServerOptions){.flags = {"--admin-token", ADMIN_TOKEN}});
    Client admin = with_token(anonymous(server), ADMIN_TOKEN);
    Tournament cup = tournament_open(server, 4, "");
    expect_json(request(admin, "PATCH", text("/v1/tournaments/%s", cup.id), "name=Final"), 200,
                "{'name': 'Final'}");
    expect_json(tournament_act(cup, admin, "join", "'computer': 1"), 200, "{'entrants.#': 5}");
    expect_json(tournament_act(cup, admin, "withdraw", "'player': 'computer-1'"), 200,
                "{'entrants.#': 4}");
    expect_mention(expect_problem(tournament_act(cup, admin, "join", ""), 403, "forbidden"),
                   "detail", "computer");
    expect_mention(expect_problem(tournament_act(cup, admin, "withdraw", ""), 403, "forbidden"),
                   "detail", "player");
    expect_json(tournament_act(cup, admin, "start", ""), 200, "{'round': 1}");
    expect_json(post(admin, match_path(tournament_match(cup, 1).id, "adjudicate"), "winner=o"), 200,
                "{'result': {'winner': 'o', 'reason': 'adjudication'}}");
    expect_json(tournament_act(cup, admin, "cancel", ""), 200,
                "{'status': 'cancelled', 'organiser': '%s'}", cup.organiser.name);
    expect_problem(tournament_create(admin, ""), 403, "forbidden");
    server_verify(server);
}

/* p1 enters it or not, and so may the organiser. */
static Tournament start_with_computers(Client organiser, bool has_p1, bool has_organiser) {
    Tournament cup = {
        reply_text(tournament_create(organiser,
                                     "'format': 'swiss', 'rounds': 100, 'round_delay_ms': 600000"),
                   "id"),
        organiser};
    for (int level = 1; level <= 2; level++)
        expect_status(tournament_act(cup, organiser, "join", text("'computer': %d", level)), 200);
    if (has_p1)
        expect_status(tournament_act(cup, entrant(organiser.server, 1), "join", ""), 200);
    if (has_organiser)
        expect_status(tournament_act(cup, organiser, "join", ""), 200);
    expect_status(tournament_act(cup, organiser, "start", ""), 200);
    return cup;
}

SERVER_TEST(tournament_admin, an_organisers_removal_cancels_those_with_only_computers_left) {
    Client organiser = sign_up(server, "organiser");
    Tournament attended = start_with_computers(organiser, true, true);
    Tournament deserted[] = {start_with_computers(organiser, false, false),
                             start_with_computers(organiser, false, true),
                             start_with_computers(organiser, true, false)};
    expect_status(tournament_act(deserted[2], entrant(server, 1), "withdraw", ""), 200);
    expect_status(request(organiser, "DELETE", "/v1/me", NULL), 204);
    for (int i = 0; i < COUNT_OF(deserted); i++) {
        expect_json(
            get(anonymous(server), "/v1/matches?status=active&tournament=%s", deserted[i].id), 200,
            "{'items': []}");
        expect_json(tournament_get(deserted[i], ""), 200, "{'status': 'cancelled'}");
    }
    expect_json(tournament_get(attended, ""), 200, "{'status': 'running', 'withdrawn.#': 1}");
    server_verify(server);
}
