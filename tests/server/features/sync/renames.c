/* What is over comes again when a name in it changes. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

static Reply *sync_after(Client client, const Reply *last) {
    return get(client, "/v1/me/sync?cursor=%s", reply_text(last, "next_cursor"));
}

SERVER_TEST(sync_renames, a_removed_entrant_and_a_renamed_organiser_reach_the_others) {
    Tournament cup = tournament_start(server, 2, "");
    Match game = tournament_win(cup, 1);
    tournament_await_end(cup);
    Reply *last =
        expect_json(get(game.x, "/v1/me/sync"), 200, "{'matches': [], 'tournaments': []}");

    expect_status(request(game.o, "DELETE", "/v1/me", NULL), 204);
    last = expect_json(sync_after(game.x, last), 200, "{'matches.#': 1, 'tournaments.#': 1}");
    expect_mention(last, "matches.0.players.o.0", "deleted-");
    expect_mention(last, "tournaments.0.entrants.1", "deleted-");

    expect_status(request(cup.organiser, "PATCH", "/v1/me", "name=referee"), 200);
    last = expect_json(sync_after(game.x, last), 200,
                       "{'matches.0.creator': 'referee', 'tournaments.0.organiser': 'referee'}");
    expect_json(sync_after(game.x, last), 200, "{'matches': [], 'tournaments': []}");
}

SERVER_TEST(sync_renames, a_seed_who_never_came_is_named_anew) {
    Client absent = entrant(server, 3);
    Tournament cup = tournament_start(server, 2, "'seeds': ['p3']");
    tournament_win(cup, 1);
    tournament_await_end(cup);
    Reply *last = get(cup.organiser, "/v1/me/sync");
    expect_status(request(absent, "PATCH", "/v1/me", "name=ada"), 200);
    expect_json(sync_after(cup.organiser, last), 200, "{'tournaments.0.seeds': ['ada']}");
}

SERVER_TEST(sync_renames, a_declined_invitation_comes_again_too) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *id = reply_text(match_create(ada, "'game': 'ultimate', 'opponent': 'bob'"), "id");
    expect_status(match_act(bob, id, "abort"), 200);
    Reply *last = get(ada, "/v1/me/sync");
    expect_status(request(bob, "PATCH", "/v1/me", "name=robert"), 200);
    expect_json(sync_after(ada, last), 200, "{'matches.#': 1, 'matches.0.aborted.by': 'robert'}");
}

SERVER_TEST(sync_renames, reach_somebody_who_was_only_invited) {
    Client guest = entrant(server, 3);
    entrant(server, 1), entrant(server, 2);
    Tournament cup = tournament_start(server, 2, "'invited': ['p1', 'p2', 'p3']");
    Reply *last = get(guest, "/v1/me/sync");
    tournament_win(cup, 1);
    tournament_await_end(cup);
    last = expect_json(sync_after(guest, last), 200, "{'tournaments.0.winners': ['p1']}");
    expect_status(request(entrant(server, 1), "PATCH", "/v1/me", "name=ada"), 200);
    expect_json(sync_after(guest, last), 200, "{'tournaments.0.winners': ['ada']}");
    last = get(guest, "/v1/me/sync");
    expect_status(request(cup.organiser, "DELETE", "/v1/me", NULL), 204);
    expect_mention(sync_after(guest, last), "tournaments.0.organiser", "deleted-");
}

SERVER_TEST(sync_renames, reach_somebody_who_gave_up_their_seat) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    const char *id = reply_text(match_create(ada, "'game': 'ultimate', 'team_size': 2"), "id");
    Reply *last = get(bob, "/v1/me/sync");
    expect_status(match_act(bob, id, "join"), 200);
    expect_status(match_act(bob, id, "leave"), 200);
    expect_status(match_act(ada, id, "abort"), 200);
    last = expect_json(sync_after(bob, last), 200, "{'matches.#': 1, 'matches.0.creator': 'ada'}");
    expect_status(request(ada, "PATCH", "/v1/me", "name=eve"), 200);
    expect_json(sync_after(bob, last), 200, "{'matches.0.creator': 'eve'}");
}
