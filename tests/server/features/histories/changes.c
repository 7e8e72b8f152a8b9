/* `changed_after`, and whatever else must follow when a finished match comes to read differently.
 */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

static Reply *changed_after(const Server *server, int change, const char *query) {
    return ndjson_records(
        expect_status(get(anonymous(server), "/v1/export?changed_after=%d&%s", change, query), 200)
            ->body.data);
}

static Match resigned(Client winner, Client loser) {
    Match match = match_start(winner, loser, "'game': 'ultimate'");
    expect_status(match_act(loser, match.id, "resign"), 200);
    return match;
}

static void rename_to(Client client, const char *name) {
    expect_status(request(client, "PATCH", "/v1/me", text("name=%s", name)), 200);
}

static void correct(Tournament cup, Match match, const char *winner) {
    expect_status(post(cup.organiser, match_path(match.id, "correct"), "{'winner': %s}", winner),
                  200);
}

static void expect_tally(Reply *reply, const char *path, int won, int drawn, int lost) {
    expect_json(reply, 200, "{'%swon': %d, '%sdrawn': %d, '%slost': %d, '%splayed': %d}", path, won,
                path, drawn, path, lost, path, won + drawn + lost);
}

/* Of p1, wherever it is told. */
static void expect_outcome(Tournament cup, int won, int drawn, int lost, const char *winner) {
    Client anybody = anonymous(cup.organiser.server);
    Reply *standings = tournament_get(cup, "standings");
    expect_tally(standings, text("%s.", standing_of(standings, "p1")), won, drawn, lost);
    expect_tally(get(anybody, "/v1/players/p1"), "scores.ultimate.", won, drawn, lost);
    expect_tally(get(anybody, "/v1/players/p1/versus/p2"), "", won, drawn, lost);
    expect_json(get(anybody, "/v1/matches"), 200, "{'items.0.final_winner': %s}", winner);
    expect_json(changed_after(anybody.server, 0, ""), 200,
                "{'items.#': 1, 'items.0.final_winner': %s}", winner);
}

SERVER_TEST(changes, a_correction_reaches_all_that_tell_who_won) {
    Tournament cup = tournament_start(server, 2, "");
    Match match = tournament_win(cup, 1);
    expect_outcome(cup, 1, 0, 0, "'x'");
    correct(cup, match, "'o'");
    expect_outcome(cup, 0, 0, 1, "'o'");
    expect_tally(get(match.o, "/v1/players/p2/versus/p1"), "", 1, 0, 0);
    expect_json(csv_records(get(match.o, "/v1/export?format=csv")->body.data, ','), 200,
                "{'items.0.winner': 'x', 'items.0.final_winner': 'o', 'items.0.change': '2'}");
    correct(cup, match, "null");
    expect_outcome(cup, 0, 1, 0, "null");
    expect_named(tamper_and_verify(server, "UPDATE scores SET drawn = 0, won = 1"), "p1");
}

SERVER_TEST(changes, a_double_forfeit_that_is_corrected_to_a_draw_is_a_draw) {
    Tournament cup = tournament_start(server, 2, "'first_move_ms': 100");
    tournament_await_end(cup);
    expect_outcome(cup, 0, 0, 1, "null");
    correct(cup, (Match){reply_text(get(cup.organiser, "/v1/matches"), "items.0.id")}, "null");
    expect_outcome(cup, 0, 1, 0, "null");
    server_verify(server);
}

SERVER_TEST(changes, bring_each_record_that_reads_differently_and_no_other) {
    Tournament cup = tournament_start(server, 2, "");
    Match game = tournament_win(cup, 1);
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match first = resigned(ada, bob), second = resigned(bob, game.o);
    expect_json(changed_after(server, 0, ""), 200, "{'items.#': 3, 'items.2.change': 3}");
    expect_json(changed_after(server, 3, ""), 200, "{'items': []}");

    correct(cup, game, "'o'");
    expect_json(changed_after(server, 3, ""), 200,
                "{'items.#': 1, 'items.0.id': '%s', 'items.0.seq': 1, 'items.0.change': 4}",
                game.id);
    rename_to(ada, "eve");
    expect_json(changed_after(server, 4, ""), 200,
                "{'items.#': 1, 'items.0.id': '%s', 'items.0.players.x': ['eve']}", first.id);
    rename_to(cup.organiser, "referee");
    expect_json(changed_after(server, 5, ""), 200,
                "{'items.#': 1, 'items.0.correction.by': 'referee'}");
    expect_status(request(bob, "DELETE", "/v1/me", NULL), 204);
    Reply *removed =
        expect_json(changed_after(server, 6, ""), 200,
                    "{'items.#': 2, 'items.1.id': '%s', 'items.1.change': 8}", second.id);
    expect_mention(removed, "items.1.players.x.0", "deleted-");

    expect_json(changed_after(server, 0, ""), 200, "{'items.#': 3, 'items.0.id': '%s'}", game.id);
    expect_json(changed_after(server, 0, "player=p2"), 200, "{'items.#': 2}");
    expect_header(get(ada, "/v1/export?changed_after=0&player=p1"), "Morpion-Last-Change", "8");
    expect_header(get(ada, "/v1/export?changed_after=5"), "Morpion-Changes", "3");
    expect_json(ndjson_records(get(ada, "/v1/export")->body.data), 200, "{'items.0.change': 6}");
    expect_invalid(get(ada, "/v1/export?changed_after=1&after_seq=1"), "after_seq");
    expect_named(tamper_and_verify(server, "DELETE FROM changes WHERE match_pk = 2"), first.id);
}

SERVER_TEST(changes, of_a_long_past_come_once_however_often_the_name_changes) {
    enum { MATCHES = 150, RENAMES = 8 }; /* several slices, and then over 1,024 numbers */
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy");
    Match other = resigned(cy, bob);
    for (int i = 0; i < MATCHES; i++)
        resigned(ada, bob);
    for (int i = 1; i <= RENAMES; i++)
        rename_to(ada, text("ada%d", i));
    expect_json(changed_after(server, 1, ""), 200,
                "{'items.#': %d, 'items.0.players.x': ['ada8'], 'items.0.change': %d}", MATCHES,
                1 + RENAMES * MATCHES + 1);
    expect_json(changed_after(server, 0, "player=cy"), 200, "{'items.#': 1, 'items.0.id': '%s'}",
                other.id);
    expect_json(get(bob, "/v1/matches?player=bob&order=finished&limit=200"), 200, "{'items.#': %d}",
                MATCHES + 1);
    cr_expect_eq(ask_number(server->db, "SELECT count(*) FROM later_news"), 2L * MATCHES);
    server_verify(server);
}
