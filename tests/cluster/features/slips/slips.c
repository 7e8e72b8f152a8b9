/* A slip, seen from servers other than the one that gave it. */
#include "tests/cluster/cluster.h"
#include "tests/support/tournaments.h"

static Reply *send_code(const Server *server, const Reply *slip) {
    return post(anonymous(server), "/v1/tokens", "{'code': '%s'}", reply_text(slip, "code"));
}

CLUSTER_TEST(slips, a_new_one_ends_the_lost_one_on_every_server) {
    Tournament cup = tournament_open(cluster.a, 0, "");
    Reply *roster = tournament_act(cup, cup.organiser, "roster", "'rows': [{'name': 'Ada'}]");
    const char *pupil = text("'player': '%s'", reply_text(roster, "items.0.player"));
    Reply *lost = tournament_act(cup, cup.organiser, "slips", pupil);
    Client finder =
        with_token(anonymous(cluster.b), reply_text(send_code(cluster.c, lost), "token"));
    Events stream = events_open(finder, "/v1/me/events");

    Reply *slip = expect_status(tournament_act(cup, cup.organiser, "slips", pupil), 201);
    expect_status(get(finder, "/v1/me"), 401);
    expect_status(send_code(cluster.c, lost), 401);
    expect_status(send_code(cluster.b, slip), 201);
    events_expect_end(&stream);
}
