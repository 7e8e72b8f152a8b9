/* Streams of one tournament share their reads, and each still has its own view. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

static Reply *next_named(Events *events, const char *name) {
    return expect_header(events_next(events), "event", name);
}

static Reply *next_boards(Events *events) {
    Reply *event = events_next(events);
    while (!strstr(event->headers.data, "event: boards\r"))
        event = events_next(events);
    return event;
}

static Events follow(Client client, Tournament cup, const char *query) {
    return events_open(client, text("/v1/tournaments/%s/events?%s", cup.id, query));
}

SERVER_TEST(tournament_events, each_has_its_own_boards_and_side_and_outlasts_the_first) {
    Tournament cup = tournament_start(server, 4, "");
    Events first = follow(anonymous(server), cup, ""), one = follow(cup.organiser, cup, "boards=1");
    const char *id = reply_text(next_boards(&one), "items.0.id");
    Match match = tournament_match(cup, 1);
    match = strcmp(match.id, id) ? tournament_match(cup, 2) : match;
    Events all = follow(match.o, cup, "boards=12");
    expect_json(next_boards(&all), 200, "{'items.#': 2, 'items.0.ply': 0}");
    request_cancel(first.reply);
    match_play(match, "e5");
    expect_json(next_boards(&one), 200, "{'items.#': 1, 'items.0.ply': 1, 'items.0.you': null}");
    expect_json(next_boards(&all), 200, "{'items.#': 2, 'items.0.ply': 1, 'items.0.you': 'o'}");

    /* A newcomer has the present at once, and never what the others were last shown. */
    match_play(match, "d4");
    Events late = follow(anonymous(server), cup, "boards=1");
    expect_json(next_boards(&late), 200, "{'items.0.ply': 2}");
    match_play(match, "b2");
    expect_json(next_boards(&late), 200, "{'items.0.ply': 3}");
}

PROCESS_TEST(tournament_events, an_idle_one_is_pinged_and_ends_with_its_token) {
    Server *server = server_start_in_shifted_time();
    Tournament cup = tournament_open(server, 0, "");
    Client ada = sign_up(server, "ada");
    Events own = follow(ada, cup, "boards=12"), other = follow(anonymous(server), cup, "");
    next_named(&own, "boards");
    next_named(&own, "tournament");
    next_named(&other, "tournament");
    time_pass(server, 10);
    next_named(&own, "ping");
    next_named(&other, "ping");
    expect_status(request(ada, "DELETE", "/v1/tokens/current", NULL), 204);
    events_expect_end(&own);
    expect_status(tournament_change(cup, "'name': 'Final'"), 200);
    request_await_text(other.reply, "Final");
}
