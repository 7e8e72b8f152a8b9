/* A tournament's answers: their tags, their parts, and what they cost while nobody reads them. */
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

#include <sys/socket.h>
#include <unistd.h>

static const char *const PARTS[] = {"", "rounds", "standings", "standings?format=csv"};

static Reply *get_if_changed(Tournament cup, const char *part, const char *etag) {
    return get(with_header(anonymous(cup.organiser.server), text("If-None-Match: %s", etag)),
               "/v1/tournaments/%s/%s", cup.id, part);
}

/* `wanted` has a letter for each of the parts: c if it has changed since the last call. */
static void expect_changes(Tournament cup, const char *wanted) {
    static const char *etags[COUNT_OF(PARTS)] = {"none", "none", "none", "none"};
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        Reply *reply =
            expect_status(get_if_changed(cup, PARTS[i], etags[i]), wanted[i] == 'c' ? 200 : 304);
        etags[i] = reply_header(reply, "ETag");
    }
}

SERVER_TEST(shared_answers, a_tag_changes_exactly_when_its_answer_does) {
    Tournament cup = tournament_open(server, 3, "'games_per_pairing': 2");
    expect_changes(cup, "cccc");
    expect_changes(cup, "----");
    tournament_act(cup, entrant(server, 4), "join", "");
    expect_changes(cup, "c-cc");
    request(cup.organiser, "PATCH", text("/v1/tournaments/%s", cup.id), "invited=p1");
    expect_changes(cup, "c---");
    tournament_act(cup, cup.organiser, "start", "");
    expect_changes(cup, "cccc");
    match_play(tournament_match(cup, 1), "e5");
    request(sign_up(server, "stranger"), "PATCH", "/v1/me", "name=outsider");
    server_restart(server);
    expect_changes(cup, "----");
    tournament_win(cup, 1);
    tournament_match(cup, 1);
    expect_changes(cup, "-ccc");
    request(entrant(server, 2), "PATCH", "/v1/me", "name=renamed");
    expect_changes(cup, "cccc");
    tournament_act(cup, cup.organiser, "cancel", "");
    expect_changes(cup, "c-cc"); /* the pairing without a result is now `cancelled` */
}

SERVER_TEST(shared_answers, come_a_round_or_a_page_at_a_time) {
    Tournament cup = tournament_start(server, 5, "");
    tournament_favourites_win(cup, 1);
    tournament_favourites_win(cup, 2);
    tournament_await_round(cup, 3);
    Reply *rounds = tournament_get(cup, "rounds"), *whole = tournament_get(cup, "standings");
    for (int round = 1; round <= 3; round++)
        cr_assert_str_eq(reply_dump(tournament_get(cup, text("rounds?round=%d", round)), "items"),
                         text("[%s]", reply_dump(rounds, text("items.%d", round - 1))));
    expect_json(tournament_get(cup, "rounds?round=4"), 200, "{'items': []}");

    const char *query = "";
    for (int row = 0; row < 5; row += 2) {
        Reply *page = expect_json(tournament_get(cup, text("standings?limit=2%s", query)), 200,
                                  "{'items.#': %d}", row < 4 ? 2 : 1);
        cr_assert_str_eq(reply_dump(page, "items.0"), reply_dump(whole, text("items.%d", row)));
        if (row == 4)
            expect_json(page, 200, "{'next_cursor': null}");
        else
            query = text("&cursor=%s", reply_text(page, "next_cursor"));
    }
    Reply *brief =
        expect_same(tournament_get(cup, "standings?detail=false"), whole, "items.4.points");
    cr_assert(!reply_find(brief, "items.0.rounds") && reply_find(whole, "items.0.rounds"));
    Reply *sheet =
        csv_records(tournament_get(cup, "standings?format=csv&detail=false")->body.data, ',');
    cr_assert(!reply_find(sheet, "items.4.round_1_kind") && reply_find(sheet, "items.4.points"));

    const char *refused[][2] = {{"rounds?round=0", "round"},
                                {"standings?cursor=x", "cursor"},
                                {"standings?limit=201", "limit"},
                                {"standings?format=csv&limit=2", "limit"}};
    for (int i = 0; i < COUNT_OF(refused); i++)
        expect_invalid(get(cup.organiser, "/v1/tournaments/%s/%s", cup.id, refused[i][0]),
                       refused[i][1]);
}

SERVER_TEST(shared_answers, clients_who_do_not_read_share_one_copy_and_others_still_get_it_whole) {
    enum { STALLED = 50, BLOCK_SIZE = 32 * 1024 };
    Tournament cup = tournament_open(server, 64, "");
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    for (int round = 1; round <= 20; round++)
        tournament_favourites_win(cup, round);
    tournament_await_round(cup, 21);
    Reply *whole = expect_json(tournament_get(cup, "standings"), 200, "{'items.63.rounds.#': 21}");
    cr_assert_gt(whole->body.size, 4 * BLOCK_SIZE);
    int connections[STALLED];
    for (int i = 0; i < STALLED; i++) {
        connections[i] = raw_connect_narrow(server);
        raw_send(connections[i], text("GET /v1/tournaments/%s/standings HTTP/1.%d\r\nHost: "
                                      "test\r\nConnection: close\r\n\r\n",
                                      cup.id, i % 2));
        require(recv(connections[i], &(char){0}, 1, MSG_PEEK) == 1, "no answer began");
    }
    cr_assert_eq(server_metric(server, "morpion_unsent_bytes"),
                 (long)whole->body.size + (long)STALLED * BLOCK_SIZE);
    for (int i = 0; i < 2; i++)
        expect_same(raw_read_reply(connections[i]), whole, "");
    Reply *head =
        request(anonymous(server), "HEAD", text("/v1/tournaments/%s/standings", cup.id), NULL);
    expect_header(head, "Content-Length", text("%zu", whole->body.size));
    expect_status(get_if_changed(cup, "standings", reply_header(whole, "ETag")), 304);
    for (int i = 2; i < STALLED; i++)
        close(connections[i]);
    while (server_metric(server, "morpion_unsent_bytes"))
        sleep_ms(10);
}
