/* Results as a page of HTML, and rounds as CSV. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

#define expect_part(reply, part)                                                                   \
    require(strstr((reply)->body.data, part), "%s", reply_describe(reply))
#define expect_none(reply, part)                                                                   \
    require(!strstr((reply)->body.data, part), "%s", reply_describe(reply))

static Reply *page_of(Tournament cup, const char *query) {
    return tournament_get(cup, text("standings?format=html&%s", query));
}

static Reply *rounds_of(Tournament cup, const char *query) {
    return csv_records(tournament_get(cup, text("rounds?format=csv&%s", query))->body.data,
                       strstr(query, "semicolon") ? ';' : ',');
}

SERVER_TEST(publishing, a_page_has_no_label_or_id_and_keeps_names_as_text) {
    Tournament cup = tournament_open(server, 1, "'name': '</title><script>&amp;'");
    expect_status(request(cup.organiser, "POST", text("/v1/tournaments/%s/roster", cup.id),
                          "Name,ID\nLovelace,A50139\n"),
                  200);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    Reply *standings = get(cup.organiser, "/v1/tournaments/%s/standings", cup.id);
    Reply *page = get(cup.organiser, "/v1/tournaments/%s/standings?format=html", cup.id);
    expect_header(page, "Content-Type", "text/html; charset=utf-8");
    expect_header(page, "Content-Security-Policy", "default-src 'none'");
    expect_part(page, "content=\"default-src 'none';");
    expect_part(page, "<title>&#60;/title&#62;&#60;script&#62;&#38;amp;</title>");
    expect_part(page, text("<bdi>%s</bdi>", reply_text(standings, "items.1.name")));
    expect_part(page, "provisional");
    const char *const secrets[] = {
        "Lovelace", "A50139", reply_text(standings, "items.1.player_id"), cup.id, "<script", "href",
        "src=",     "url("};
    for (int i = 0; i < COUNT_OF(secrets); i++)
        expect_none(page, secrets[i]);
    require(!strcmp(page->body.data, page_of(cup, "")->body.data), "the organiser's differs");
    expect_invalid(get(cup.organiser, "/v1/tournaments/%s/standings?format=html&limit=5", cup.id),
                   "limit");
}

SERVER_TEST(publishing, a_swiss_has_its_tie_breaks_and_rounds_in_either_language) {
    Tournament cup = tournament_start(server, 3, "'format': 'swiss', 'rounds': 1");
    tournament_draw(cup, 1);
    tournament_await_end(cup);
    Reply *page = page_of(cup, ""), *french = page_of(cup, "language=fr");
    expect_part(page, "<th>Points</th><th>Buchholz</th><th>Sonneborn-Berger</th>");
    expect_part(page, "<bdi>p1</bdi></th><td>½</td><td>0.5</td><td>0.25</td><td>1</td>");
    expect_part(page, "<tr><td><bdi>p1</bdi></td><td>½ – ½</td><td><bdi>p2</bdi></td></tr>");
    expect_part(page, "<tr><td><bdi>p3</bdi></td><td>1</td><td><i>Bye</i></td></tr>");
    expect_part(french, "<html lang=\"fr\">");
    expect_part(french, "Résultats définitifs");
    expect_part(french, "<td>0,5</td><td>0,25</td>");
    expect_none(page_of(cup, "detail=false"), "<caption>");
}

SERVER_TEST(publishing, a_round_robin_has_a_crosstable_and_a_knockout_its_winner) {
    Tournament cup = tournament_start(server, 3, "");
    tournament_win(cup, 3);
    tournament_await_round(cup, 2);
    expect_part(page_of(cup, ""), "<bdi>p2</bdi></th><td>0</td><td>*</td><td class=\"self\"></td>");
    Tournament final = tournament_start(server, 2, "'format': 'knockout'");
    expect_status(tournament_act(final, entrant(server, 1), "withdraw", ""), 200);
    tournament_await_end(final);
    Reply *page = page_of(final, "");
    expect_part(
        page, "<tr class=\"winner\"><td>1</td><th scope=\"row\"><bdi>p2</bdi></th><td>Winner</td>");
    expect_part(page, "<bdi>p1</bdi> <small>withdrawn</small>");
    expect_part(page, "0 – 1<small>forfeit</small>");
    expect_part(page_of(tournament_open(server, 0, ""), ""), "Nobody has entered.");
}

SERVER_TEST(publishing, rounds_have_a_row_for_each_pairing_or_bye) {
    Tournament cup =
        tournament_start(server, 3, "'format': 'swiss', 'rounds': 2, 'games_per_pairing': 2");
    Match first = tournament_win(cup, 1), second = tournament_win(cup, 1);
    tournament_await_round(cup, 2);
    expect_status(post(cup.organiser, match_path(second.id, "correct"), "{'winner': null}"), 200);
    const char *id = reply_text(get(first.x, "/v1/me"), "id");
    expect_status(request(first.x, "PATCH", "/v1/me", "name=May 4"), 200);
    expect_json(
        rounds_of(cup, ""), 200,
        "{'items.#': 4, 'items.0.round': '1', 'items.0.board': '1', 'items.0.kind': 'pairing', "
        "'items.0.x': '\\u0027May 4', 'items.0.o': 'p2', 'items.0.x_points': '1.5', "
        "'items.0.o_points': '0.5', 'items.0.finished': 'true', 'items.0.x_player_id': '%s', "
        "'items.0.matches': '%s %s', 'items.0.corrected': '%s', 'items.1.kind': 'bye', "
        "'items.1.x': 'p3', 'items.1.o': '', 'items.1.x_points': '2', "
        "'items.2.round': '2', 'items.2.finished': 'false'}",
        id, first.id, second.id, second.id);
    expect_json(rounds_of(cup, "before=2&delimiter=semicolon&plain=true"), 200,
                "{'items.#': 2, 'items.0.x': 'May 4', 'items.0.x_points': '1,5'}");
    expect_json(rounds_of(cup, "round=2"), 200, "{'items.#': 2, 'items.0.round': '2'}");
    expect_json(rounds_of(cup, "round=3"), 200, "{'items': []}");
    expect_json(tournament_get(cup, "rounds?before=2"), 200, "{'items.#': 1}");
    expect_invalid(get(first.x, "/v1/tournaments/%s/rounds?format=csv&cursor=a", cup.id), "cursor");
}

SERVER_TEST(publishing, a_half_point_bye_shows_in_both) {
    Tournament cup = tournament_open(server, 3, "'format': 'swiss', 'rounds': 2");
    expect_status(tournament_act(cup, entrant(server, 1), "bye", "'round': 1"), 200);
    expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    expect_json(
        rounds_of(cup, ""), 200,
        "{'items.#': 2, 'items.1.kind': 'half_bye', 'items.1.x': 'p1', 'items.1.x_points': '0.5'}");
    expect_part(page_of(cup, ""), "<bdi>p1</bdi></td><td>½</td><td><i>Half-point bye</i>");
}

/* With 100 games a pairing, a page has 50 pairings. The rounds are put straight into the store. */
SERVER_TEST(publishing, a_ladders_rounds_come_a_part_at_a_time) {
    Tournament cup = tournament_start(
        server, 2,
        text("'format': 'ladder', 'games_per_pairing': 100, 'ends_at': '%s'", date_in(1800)));
    server_stop(server);
    run_sql(
        server->db,
        "WITH RECURSIVE rounds (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM rounds WHERE n < 70)"
        " INSERT INTO pairings (tournament, round, board, x, o, games, x_won, o_won, drawn,"
        " x_forfeited, o_forfeited, ended) SELECT pk, n, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1"
        " FROM rounds, tournaments");
    run_sql(server->db, "UPDATE tournaments SET round = 70");
    server_restart(server);
    expect_json(rounds_of(cup, ""), 200, "{'items.#': 50, 'items.0.round': '21'}");
    expect_json(rounds_of(cup, "before=21"), 200, "{'items.#': 20, 'items.19.round': '20'}");
    expect_json(tournament_get(cup, "rounds?before=41"), 200,
                "{'items.#': 20, 'items.0.round': 21}");
    expect_part(page_of(cup, ""), "<th>Rating</th>");
    expect_none(page_of(cup, ""), "<caption>");
}
