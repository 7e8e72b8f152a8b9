/* The largest class lists, many at once, and what sending one again and again leaves behind. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

static Reply *begin_list(Tournament cup, const char *query, const char *list) {
    return request_begin(cup.organiser, "POST", text("/v1/tournaments/%s/roster?%s", cup.id, query),
                         list);
}

/* Sends a list of one, and returns the holder of its new token. */
static Client next_slip(Tournament cup) {
    Reply *roster = expect_status(request_await(begin_list(cup, "", "Name\nAda\n")), 200);
    return with_token(cup.organiser, reply_text(roster, "items.0.token"));
}

SERVER_TEST(roster_limits, blank_rows_and_cells_are_counted_and_passed_over) {
    enum { MANY = 200000 };
    Tournament cup = tournament_open(server, 0, "");
    Reply *rows =
              begin_list(cup, "dry_run=true", text("Name\nAda%sBob", text_repeat("\r\n", MANY))),
          *cells = begin_list(cup, "dry_run=true",
                              text("Name,ID%s,Notes\nAda,7", text_repeat(",", MANY)));
    expect_json(request_await(rows), 200, "{'items.#': 2, 'items.1.row': %d}", MANY + 2);
    expect_json(request_await(cells), 200,
                "{'items.0.external_id': '7', 'ignored_columns': ['Notes']}");
}

SERVER_TEST(roster_limits, an_ignored_heading_is_shown_up_to_1024_bytes) {
    Tournament cup = tournament_open(server, 0, "");
    expect_json(request_await(begin_list(cup, "", text("Name,%s\nAda", text_repeat("€", 500)))),
                200, "{'ignored_columns': ['%s']}", text_repeat("€", 341));
}

/* "rows", its row, "name" and "marks" are four more. */
static Reply *send_marks(Tournament cup, int count) {
    return tournament_act(
        cup, cup.organiser, "roster",
        text("'rows': [{'name': 'Ada', 'marks': [%s0]}]", text_repeat("0,", count - 1)));
}

SERVER_TEST(roster_limits, json_has_65536_values_at_most) {
    Tournament cup = tournament_open(server, 0, "");
    expect_mention(expect_problem(send_marks(cup, 65533), 413, "body_too_large"), "detail",
                   "65536");
    expect_json(send_marks(cup, 65532), 200, "{'items.0.status': 'created'}");
}

SERVER_TEST(roster_limits, lists_that_come_at_once_each_get_their_turn) {
    Tournament cup = tournament_open(server, 0, "");
    Reply *replies[40];
    for (int i = 0; i < COUNT_OF(replies); i++)
        replies[i] = begin_list(cup, i % 4 == 1 ? "dry_run=true" : "",
                                i % 4 ? text("Name\nPupil %d\n", i) : "No headings");
    cr_assert_eq(requests_count_status(replies, COUNT_OF(replies), 200), 30);
    cr_assert_eq(requests_count_status(replies, COUNT_OF(replies), 422), 10);
    expect_json(tournament_get(cup, ""), 200, "{'entrants.#': 20}");
}

SERVER_TEST(roster_limits, a_name_that_is_taken_meanwhile_is_not_given) {
    enum { PUPILS = 128, RIVALS = 20 };
    Tournament cup = tournament_open(server, 0, "");
    const char *list = "Name\n";
    for (int i = 0; i < PUPILS; i++)
        list = text("%sPupil-%d\n", list, i);
    Reply *roster = begin_list(cup, "public_names=true", list), *rivals[RIVALS];
    for (int i = 0; i < RIVALS; i++)
        rivals[i] = post(anonymous(server), "/v1/players", "name=Pupil-%d", i);
    expect_status(request_await(roster), 200);
    for (int i = 0; i < RIVALS; i++)
        expect_json(roster, 200, "{'items.%d.player': 'Pupil-%d%s'}", i, i,
                    rivals[i]->status == 201 ? " 2" : "");
}

/* These are one name, though the capitals look like other Latin letters than the small ones. */
SERVER_TEST(roster_limits, labels_that_differ_only_in_case_get_different_names) {
    Tournament cup = tournament_open(server, 0, "");
    expect_json(request_await(begin_list(cup, "public_names=true", "Name\nΝΙΚΗ\nνικη\n")), 200,
                "{'items.0.player': 'ΝΙΚΗ', 'items.1.player': 'νικη 2'}");
}

SERVER_TEST(roster_limits, an_account_keeps_its_first_token_and_the_latest_three) {
    Tournament cup = tournament_open(server, 0, "");
    Client slips[8];
    for (int i = 0; i < COUNT_OF(slips); i++, sleep_ms(2)) /* they are told apart by their times */
        slips[i] = next_slip(cup);
    for (int i = 0; i < COUNT_OF(slips); i++)
        expect_status(get(slips[i], "/v1/me"), i == 0 || i >= 5 ? 200 : 401);
}

SERVER_TEST(roster_limits, no_token_ends_that_was_used_or_that_the_pupil_made) {
    Tournament cup = tournament_open(server, 0, "");
    Client first = next_slip(cup), used = next_slip(cup);
    expect_status(get(used, "/v1/me"), 200);
    Client own = with_token(first, reply_text(post(first, "/v1/tokens", "{}"), "token"));
    server_restart(server);
    for (int i = 0; i < 6; i++)
        next_slip(cup);
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM tokens JOIN rosters USING (player)"),
                 3 + 3);
    expect_status(get(used, "/v1/me"), 200);
    expect_status(get(own, "/v1/me"), 200);
}
