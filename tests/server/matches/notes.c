/* Who can read what a player says on aborting or resigning. */
#include "tests/support/harness.h"
#include "tests/support/staff.h"
#include "tests/support/tournaments.h"

#define WORD "xyzzy"
#define ULTIMATE "'game': 'ultimate'"

static bool has_word(const Reply *reply) {
    return strstr(reply->body.data, WORD);
}

/* By every route that shows a match which is over. */
static void expect_shown(Client reader, const char *id, bool is_shown) {
    const char *paths[] = {text("/v1/matches/%s", id),
                           text("/v1/matches/%s?ply=0", id),
                           text("/v1/matches/%s?after=0", id),
                           match_path(id, "events"),
                           "/v1/matches?status=finished",
                           "/v1/export",
                           "/v1/export?format=csv"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        Reply *reply = expect_status(get(reader, "%s", paths[i]), 200);
        cr_assert(strstr(reply->body.data, id) && has_word(reply) == is_shown, "%s: %s",
                  reader.name ? reader.name : "anybody", reply_describe(reply));
    }
}

STAFFED_TEST(notes, reach_only_players_organisers_and_moderators) {
    Client stranger = sign_up(server, "stranger"), helper = sign_up(server, "helper");
    Client mia = new_moderator(server, "mia"), max = new_moderator(server, "max");
    Tournament cup = tournament_start(server, 2, "'organisers': ['helper']");
    Match game = tournament_match(cup, 1);
    Client watchers[] = {helper, mia, stranger, max};
    Events streams[COUNT_OF(watchers)];
    for (int i = 0; i < COUNT_OF(watchers); i++)
        streams[i] = events_open(watchers[i], match_path(game.id, "events"));
    expect_status(request(the_admin(server), "PATCH", "/v1/players/max", "moderator=false"), 200);
    expect_json(post(game.x, match_path(game.id, "resign"), "detail=" WORD), 200,
                "{'result.detail': '" WORD "'}");
    for (int i = 0; i < COUNT_OF(watchers); i++)
        cr_assert_eq(has_word(request_await(streams[i].reply)), i < 2, "%s", watchers[i].name);

    Client readers[] = {game.o, cup.organiser, helper, mia, the_admin(server)};
    for (int i = 0; i < COUNT_OF(readers); i++)
        expect_shown(readers[i], game.id, true);
    expect_shown(stranger, game.id, false);
    expect_shown(anonymous(server), game.id, false);
    cr_assert_not(has_word(match_act(stranger, game.id, "join")));
    const char *tag = text("If-None-Match: %s", reply_header(match_show(game), "ETag"));
    cr_assert(has_word(get(with_header(mia, tag), "/v1/matches/%s", game.id)));

    /* They go by who organises now. */
    expect_status(tournament_change(cup, "'organisers': ['stranger']"), 200);
    expect_shown(helper, game.id, false);
    expect_shown(stranger, game.id, true);
}

SERVER_TEST(notes, cannot_be_sent_by_inviting_somebody) {
    Client pest = sign_up(server, "pest"), child = sign_up(server, "child");
    Client twin = sign_up(server, "twin");
    Events own = events_open(child, "/v1/me/events");
    const char *id = reply_text(match_create(pest, ULTIMATE ", 'opponent': 'child'"), "id");
    expect_json(post(pest, match_path(id, "abort"), "note=" WORD), 200,
                "{'status': 'aborted', 'aborted.note': null}");

    id = reply_text(match_create(pest, ULTIMATE ", 'opponent': 'child', 'host_confirms': true"),
                    "id");
    expect_status(match_act(child, id, "join"), 200);
    expect_json(post(pest, match_path(id, "abort"), "note=" WORD), 200, "{'aborted.note': null}");

    /* Nor by a second account that declines the same match. */
    id = reply_text(match_create(pest, ULTIMATE ", 'team_size': 2, 'opponents': ['child', 'twin']"),
                    "id");
    expect_json(post(twin, match_path(id, "abort"), "note=" WORD), 200,
                "{'aborted.note': '" WORD "'}");
    expect_json(get(pest, "/v1/matches/%s", id), 200, "{'aborted.note': '" WORD "'}");
    expect_json(get(child, "/v1/matches/%s", id), 200, "{'aborted.note': null}");
    request_await_text(own.reply, "\"by\":\"twin\"");
    cr_assert_not(has_word(own.reply));
    request_cancel(own.reply);
}
