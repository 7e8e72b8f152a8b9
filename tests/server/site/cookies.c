/* Browsers send the cookies of a parent domain, and those of every other app on localhost. */
#include "tests/support/harness.h"

static Client with_cookies(Client client, int kilobytes) {
    const char *cookie = text("; app=%s", text_repeat("x", 94));
    return with_header(client, text("Cookie: a=1%s", text_repeat(cookie, kilobytes * 10)));
}

SERVER_TEST(cookies, the_page_loads_and_changes_are_answered) {
    for (int kilobytes = 1; kilobytes <= 16; kilobytes++) {
        Client browser = with_cookies(anonymous(server), kilobytes);
        expect_header(expect_status(get(browser, "/"), 200), "Content-Type", "text/html");
        Reply *player = expect_status(post(browser, "/v1/players", "{}"), 201);
        expect_same(get(with_token(browser, reply_text(player, "token")), "/v1/me"), player, "id");
    }
}

SERVER_TEST(cookies, a_stream_takes_them_too) {
    Match match = match_of_ada_and_bob(server);
    Reply *stream = request_begin(with_cookies(anonymous(server), 16), "GET",
                                  match_path(match.id, "events"), NULL);
    request_await_text(stream, "event: match");
    match_play(match, "e5");
    request_await_text(stream, "\"ply\":1");
}

SERVER_TEST(cookies, too_many_get_431_and_change_nothing) {
    Reply *reply = post(with_cookies(anonymous(server), 17), "/v1/players", "{'name': 'ada'}");
    expect_mention(expect_problem(reply, 431, "headers_too_large"), "detail", "16 KiB");
    expect_header(reply, "Access-Control-Allow-Origin", "*");
    expect_status(post(with_cookies(anonymous(server), 90), "/v1/players", "{'name': 'ada'}"), 431);
    expect_status(get(anonymous(server), "/v1/players/ada"), 404);
}
