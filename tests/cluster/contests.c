/* A contest whose organiser, entrants and spectators are on different servers. */
#include "tests/cluster/cluster.h"

CLUSTER_TEST(contests, boards_show_what_is_played_on_another_server) {
    Tournament cup = tournament_start(cluster.a, 2, "");
    Events events =
        events_open(anonymous(cluster.b), text("/v1/tournaments/%s/events?boards=2", cup.id));
    match_play(tournament_match(cup, 1), "e5");
    request_await_text(events.reply, "\"last_move\":\"e5\"");
    tournament_win(cup, 1);
    request_await_text(events.reply, "{\"items\":[]}");
}

static Client next_slip(Tournament cup, const Server *server) {
    Reply *roster = tournament_act(cup, cup.organiser, "roster", "'rows': ['Ada']");
    sleep_ms(2); /* tokens are told apart by their times */
    return with_token(anonymous(server), reply_text(roster, "items.0.token"));
}

CLUSTER_TEST(contests, a_list_ends_only_the_tokens_that_no_server_has_seen) {
    Tournament cup = tournament_open(cluster.a, 0, "");
    next_slip(cup, cluster.b);
    Client used = next_slip(cup, cluster.b), unused = next_slip(cup, cluster.b);
    expect_status(get(used, "/v1/me"), 200);
    /* This is queued behind the note of that use. */
    expect_status(post(used, "/v1/tokens", "scope=events"), 201);
    for (int i = 0; i < 4; i++)
        next_slip(cup, cluster.b);
    expect_status(get(used, "/v1/me"), 200);
    expect_problem(get(unused, "/v1/me"), 401, "unauthorized");
}

CLUSTER_TEST(contests, an_absentee_who_acts_at_any_server_is_paired_again) {
    Tournament cup = tournament_start(
        cluster.a, 2,
        text("'format': 'ladder', 'ends_at': '%s', 'round_delay_ms': 0, 'first_move_ms': 2000",
             date_in(DAY_S)));
    entrant_attend(cluster.a, 1);
    entrant_attend(cluster.b, 2);
    Client absentee = tournament_match(cup, 1).x;
    tournament_await(cup, "resting", text("['%s']", absentee.name));
    /* A paused ladder does not look, so only that server's own chores can tell of it. */
    expect_status(tournament_act(cup, cup.organiser, "pause", ""), 200);
    events_open(via(cluster.c, absentee), "/v1/me/events");
    tournament_await(cup, "resting", "[]");
    expect_status(tournament_act(cup, cup.organiser, "resume", ""), 200);
    tournament_await_round(cup, 2);
}
