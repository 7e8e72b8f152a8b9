/* Annulling a match or a player's wins: the scores, the refunds, and who hears of them. */
#include "tests/server/features/webhooks/receiver.h"
#include "tests/support/database.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

#define RATED "'game': 'ultimate', 'rated': true"

static Client moderator(const Server *server, const char *name) {
    Client client = sign_up(server, name);
    expect_status(
        request(the_admin(server), "PATCH", text("/v1/players/%s", name), "moderator=true"), 200);
    return client;
}

static Match win(Client winner, Client loser, const char *settings, const char *moves) {
    Match match = match_start(winner, loser, settings);
    if (*moves)
        match_play(match, moves);
    expect_status(match_act(loser, match.id, "resign"), 200);
    return match;
}

static Match rated_win(Client winner, Client loser) {
    return win(winner, loser, RATED, TWELVE_PLIES);
}

static Reply *annul(Client by, Match match, const char *body) {
    return request(by, "POST", match_path(match.id, "annul"), body);
}

static Reply *profile(Client player) {
    return get(anonymous(player.server), "/v1/players/%s", player.name);
}

static double rating_of(Client player) {
    return reply_real(profile(player), "scores.ultimate.rating");
}

static void expect_played(Client player, int won, int lost) {
    expect_json(profile(player), 200,
                "{'scores.ultimate.played': %d, 'scores.ultimate.won': %d,"
                " 'scores.ultimate.lost': %d}",
                won + lost, won, lost);
}

/* One point at a time, so that a page ends at each. A refund's id has a minus before it. */
static const char *past_of(Client player) {
    const char *past = "", *cursor = "";
    for (bool more = true; more;) {
        Reply *page =
            get(player, "/v1/players/%s/ratings?game=ultimate&limit=1%s", player.name, cursor);
        past = text("%s%s %s", json_is_true(reply_find(page, "items.0.refund")) ? "-" : "",
                    reply_text(page, "items.0.match"), past);
        more = json_is_string(reply_find(page, "next_cursor"));
        cursor = more ? text("&cursor=%s", reply_text(page, "next_cursor")) : "";
    }
    return past;
}

static const char *acts_of(const Server *server) {
    return ask_sql(server->db, "SELECT action, reason FROM acts WHERE action LIKE 'annul%'"
                               " ORDER BY pk");
}

WEBHOOK_TEST(annulments, a_match_leaves_the_scores_and_its_ratings_are_given_back_once) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy");
    Client mod = moderator(server, "judy");
    Match first = rated_win(ada, bob), second = rated_win(bob, cy);
    time_pass(server, 30L * DAY_S);
    Reply *before = profile(bob);
    const char *cursor = reply_text(get(bob, "/v1/me/sync"), "next_cursor");

    Reply *annulled = expect_json(annul(mod, first, "note=Helped"), 200,
                                  "{'annulled.note': 'Helped', 'final_winner': null,"
                                  " 'result.winner': 'x', 'rating_change.o': -162.31}");
    expect_same(annul(mod, first, "note=Again"), annulled, "");
    cr_assert_str_eq(acts_of(server), "annul_match|Helped");
    cr_assert_eq(rating_of(ada), 1500);
    cr_assert_float_eq(rating_of(bob), reply_real(before, "scores.ultimate.rating") + 162.31, 0.02);
    expect_same(profile(bob), before, "scores.ultimate.rating_deviation");
    expect_played(ada, 0, 0);
    expect_played(bob, 1, 0);
    expect_json(get(bob, "/v1/players/bob/versus/ada"), 200, "{'played': 0}");
    expect_json(get(bob, "/v1/players/bob/rank?game=ultimate"), 200, "{'rank': 1, 'out_of': 3}");
    Reply *past = get(bob, "/v1/players/bob/ratings?game=ultimate");
    cr_assert_eq(reply_real(past, "items.0.rating"), rating_of(bob));
    cr_assert_str_eq(reply_text(past, "items.0.at"), reply_text(annulled, "annulled.at"));

    expect_json(get(bob, "/v1/me/sync?cursor=%s", cursor), 200,
                "{'matches.#': 1, 'matches.0.annulled.note': 'Helped'}");
    expect_json(ndjson_records(get(bob, "/v1/export?changed_after=2&rated=true")->body.data), 200,
                "{'items.#': 1, 'items.0.annulled.note': 'Helped', 'items.0.final_winner': null}");
    expect_json(csv_records(get(bob, "/v1/export?format=csv")->body.data, ','), 200,
                "{'items.0.winner': 'x', 'items.0.final_winner': '', 'items.0.annulled_at': '%s',"
                " 'items.0.annulment_note': 'Helped', 'items.1.annulled_at': ''}",
                reply_text(annulled, "annulled.at"));

    /* A player who has left stays off the leaderboard. */
    expect_status(request(cy, "DELETE", "/v1/me", NULL), 204);
    expect_json(annul(mod, second, NULL), 200, "{'annulled.note': null}");
    expect_json(get(bob, "/v1/leaderboard?game=ultimate"), 200, "{'items.#': 2}");
    Match third = rated_win(bob, ada);
    cr_assert_str_eq(past_of(bob),
                     text("%s %s -%s -%s %s ", first.id, second.id, first.id, second.id, third.id));
    server_verify(server);
}

WEBHOOK_TEST(annulments, only_a_finished_match_and_only_by_who_may) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Client mod = moderator(server, "judy"), other = moderator(server, "max");
    Match casual = match_start(ada, bob, "'game': 'ultimate'");
    expect_problem(annul(mod, casual, NULL), 409, "match_not_over");
    expect_status(match_act(bob, casual.id, "resign"), 200);
    expect_problem(annul(bob, casual, NULL), 403, "forbidden");
    expect_problem(post(bob, "/v1/players/ada/annul", "{}"), 403, "forbidden");
    expect_invalid(annul(mod, casual, "note=two%0Alines"), "note");
    expect_invalid(post(mod, "/v1/players/ada/annul", "since=yesterday"), "since");
    expect_problem(post(mod, "/v1/players/nobody/annul", "{}"), 404, "not_found");
    expect_json(annul(mod, casual, NULL), 200, "{'rating_change': null, 'final_winner': null}");

    Match aborted = match_start(ada, bob, RATED);
    expect_status(match_act(bob, aborted.id, "abort"), 200);
    expect_problem(annul(mod, aborted, NULL), 409, "match_not_over");

    Match machine = {reply_text(match_create(ada, "'game': 'ultimate', 'computer': 1"), "id")};
    expect_status(match_act(ada, machine.id, "resign"), 200);
    expect_status(annul(mod, machine, NULL), 200);
    expect_played(ada, 0, 0);

    /* The winner of so short a game gained nothing, and so has nothing to give back. */
    Match brief = win(ada, other, RATED, "e5 d4");
    expect_json(annul(mod, brief, NULL), 403, "{'rule': 'admin_only'}");
    expect_json(annul(other, brief, NULL), 403, "{'rule': 'admin_only'}");
    expect_json(post(mod, "/v1/players/max/annul", "{}"), 403, "{'rule': 'admin_only'}");
    expect_status(annul(the_admin(server), brief, NULL), 200);
    cr_assert_eq(rating_of(other), 1500);
    expect_json(get(ada, "/v1/players/ada/ratings?game=ultimate"), 200, "{'items': []}");

    Match teams = {reply_text(match_create(ada, "'game': 'ultimate', 'team_size': 2"), "id")};
    const Client joiners[] = {bob, other, sign_up(server, "cy")};
    for (int i = 0; i < COUNT_OF(joiners); i++)
        expect_status(match_act(joiners[i], teams.id, "join"), 200);
    expect_status(match_act(bob, teams.id, "resign"), 200);
    expect_json(annul(mod, teams, NULL), 403, "{'rule': 'admin_only'}");
    expect_status(annul(the_admin(server), teams, NULL), 200);
    expect_played(bob, 0, 0);
    server_verify(server);
}

WEBHOOK_TEST(annulments, a_tournament_keeps_its_table_and_no_correction_brings_a_game_back) {
    Tournament cup = tournament_start(server, 2, "'rated': true, 'games_per_pairing': 2");
    Match game = tournament_match(cup, 1);
    match_play(game, TWELVE_PLIES);
    tournament_win(cup, 1);
    tournament_get(cup, "rounds"); /* so that a view of them is kept */
    expect_status(annul(the_admin(server), game, NULL), 200);
    expect_json(tournament_get(cup, "rounds"), 200, "{'items.0.pairings.0.annulled': ['%s']}",
                game.id);
    Reply *rounds = get(cup.organiser, "/v1/tournaments/%s/rounds?format=csv", cup.id);
    expect_json(csv_records(rounds->body.data, ','), 200, "{'items.0.annulled': '%s'}", game.id);
    Match next = tournament_win(cup, 1);
    tournament_await_end(cup);
    expect_column(cup, "points", "1:2 2:0");
    expect_played(entrant(server, 1), 1, 0);

    const char *to_p2 = text("winner=%s", strcmp(game.x.name, "p2") ? "o" : "x");
    expect_json(request(cup.organiser, "POST", match_path(game.id, "correct"), to_p2), 200,
                "{'final_winner': null}");
    expect_played(entrant(server, 2), 0, 1);
    cr_assert_eq(rating_of(entrant(server, 2)), 1500);

    /* A win that a correction gave is a win too. */
    to_p2 = text("winner=%s", strcmp(next.x.name, "p2") ? "o" : "x");
    expect_status(request(cup.organiser, "POST", match_path(next.id, "correct"), to_p2), 200);
    expect_json(post(the_admin(server), "/v1/players/p2/annul", "{}"), 200, "{'annulled': 1}");
    expect_column(cup, "points", "2:2 1:0");
    expect_played(entrant(server, 2), 0, 0);
    server_verify(server);
}

WEBHOOK_TEST(annulments, a_player_loses_their_rated_wins_and_nothing_else) {
    Client eve = sign_up(server, "eve"), bob = sign_up(server, "bob");
    Client mod = moderator(server, "judy");
    Match old = rated_win(eve, bob);
    time_pass(server, 2L * DAY_S);
    rated_win(eve, bob);
    rated_win(bob, eve);
    win(eve, bob, "'game': 'ultimate'", "");
    win(eve, bob, "'game': 'tempest', 'rated': true", "");
    rated_win(eve, mod);

    const char *recent = text("{'since': '%s', 'note': 'Engine'}", date_in(DAY_S));
    expect_json(post(mod, "/v1/players/eve/annul", "%s", recent), 200,
                "{'annulled': 2, 'skipped': 1, 'finished': true}");
    expect_json(post(mod, "/v1/players/eve/annul", "%s", recent), 200, "{'annulled': 0}");
    expect_json(match_show(old), 200, "{'annulled': null}");
    expect_played(eve, 3, 1);

    expect_status(request(eve, "DELETE", "/v1/me", NULL), 204);
    eve.name = reply_text(get(bob, "/v1/matches/%s", old.id), "players.x.0");
    expect_json(post(the_admin(server), text("/v1/players/%s/annul", eve.name), "note=All"), 200,
                "{'annulled': 2, 'skipped': 0, 'finished': true}");
    expect_played(bob, 1, 1);
    cr_assert_eq(rating_of(mod), 1500);
    cr_assert_str_eq(acts_of(server), "annul_player|Engine\nannul_player|All");
    server_verify(server);
}

WEBHOOK_TEST(annulments, refunds_keep_their_place_in_a_copy_whose_numbers_leap) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match first = rated_win(ada, bob), second = rated_win(ada, bob);
    expect_status(annul(the_admin(server), second, NULL), 200);
    const char *copy = scratch_path("copy.db");
    expect_exit(morpion("copy", "--db", server->db, "--to", copy), 0);

    Server *restored = server_start((ServerOptions){copy, WEBHOOK_FLAGS});
    ada.server = bob.server = restored;
    expect_status(annul(the_admin(restored), first, NULL), 200);
    Match third = rated_win(ada, bob);
    expect_status(annul(the_admin(restored), third, NULL), 200);
    cr_assert_gt(ask_number(copy, "SELECT max(after_seq) FROM refunds"), 1000000);
    cr_assert_str_eq(past_of(bob), text("%s %s -%s -%s %s -%s ", first.id, second.id, second.id,
                                        first.id, third.id, third.id));
    cr_assert_eq(rating_of(bob), 1500);
    server_verify(restored);
}

/* Each is for the one match that the test annuls. */
static const char *const FORGERIES[][2] = {
    {"DELETE FROM refunds WHERE pk = 2", "a refund is missing"},
    {"INSERT INTO refunds SELECT 3, player, game, after_seq, match_pk, rating, deviation,"
     " volatility FROM refunds WHERE pk = 2",
     "was not owed"},
    {"UPDATE refunds SET rating = rating + 1 WHERE pk = 1", "its refund is not"},
    {"UPDATE refunds SET after_seq = 1", "its refund is not"},
    {"UPDATE refunds SET after_seq = 3", "its refund is not"},
    {"UPDATE refunds SET player = 99 WHERE pk = 1", "its refund is not"},
};

WEBHOOK_TEST(annulments, verify_finds_a_refund_that_is_missing_doubled_altered_or_misplaced) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match match = rated_win(ada, bob);
    rated_win(ada, bob);
    expect_status(annul(the_admin(server), match, NULL), 200);
    rated_win(bob, ada);
    server_stop(server);
    run_sql(server->db, "CREATE TABLE true_refunds AS SELECT * FROM refunds");
    for (int i = 0; i < COUNT_OF(FORGERIES); i++) {
        const char *report = tamper_and_verify(server, FORGERIES[i][0]);
        expect_named(report, match.id);
        expect_named(report, FORGERIES[i][1]);
        run_sql(server->db, "DELETE FROM refunds; INSERT INTO refunds SELECT * FROM true_refunds");
    }
}

static long count_messages(const Server *server, int webhook) {
    return ask_number(server->db, text("SELECT waiting FROM webhooks WHERE pk = %d", webhook));
}

WEBHOOK_TEST(annulments, many_wins_survive_a_crash_and_a_second_request_and_flood_nobody) {
    enum { WINS = 60, ANNOUNCED = 50 };
    Client eve = sign_up(server, "eve"), bob = sign_up(server, "bob"), cy = sign_up(server, "cy");
    Client mod = moderator(server, "judy");
    rated_win(eve, cy);
    rated_win(eve, cy);
    Match casual = win(eve, mod, "'game': 'ultimate'", "");
    for (int i = 2; i < WINS; i++)
        win(eve, bob, RATED, "e5 d4");
    /* Nobody answers these, so all that is sent to them stays counted. */
    const Client owners[] = {bob, cy, the_admin(server)};
    for (int i = 0; i < COUNT_OF(owners); i++)
        receiver_open(owners[i], "match.corrected");

    /* Work that is not yet due holds up the sweeps until after the crash. */
    run_sql(server->db, "INSERT INTO work (kind, subject, stage, leases, due_ms) SELECT 29, pk, 0,"
                        " 0, 999999999999 FROM players WHERE name = 'eve'");
    request_cancel(
        still_waiting(server, request_begin(mod, "POST", "/v1/players/eve/annul", "note=First")));
    await_number(server, "SELECT count(*) FROM sweeps", 1);
    /* A repeat joins the first, even though the player has had news of a past match since. */
    expect_status(annul(the_admin(server), casual, NULL), 200);
    request_cancel(
        still_waiting(server, request_begin(mod, "POST", "/v1/players/eve/annul", "note=First")));
    Match later = rated_win(eve, bob);
    request_cancel(still_waiting(
        server, request_begin(mod, "POST", "/v1/players/eve/annul", "note=Second+of+eve")));
    await_number(server, "SELECT count(*) FROM sweeps", 2);
    Match too_late = rated_win(eve, cy);
    expect_status(request(eve, "DELETE", "/v1/me", NULL), 204);
    server_kill(server);
    run_sql(server->db, "UPDATE work SET due_ms = 0 WHERE kind = 29");
    server_restart(server);

    await_value(server, text("/v1/matches/%s", later.id), "final_winner", "null");
    expect_json(match_show(later), 200, "{'annulled.note': 'Second of …'}");
    expect_json(match_show(too_late), 200, "{'annulled': null}");
    expect_played(cy, 0, 1);
    cr_assert_eq(ask_number(server->db, "SELECT count(*) FROM sweeps"), 2);
    cr_assert_float_eq(rating_of(bob), 1500, 0.001);
    cr_assert_str_eq(acts_of(server), "annul_match|\nannul_player|First\nannul_player|Second of …");
    const long messages[] = {ANNOUNCED + 1, 1, ANNOUNCED + 2};
    for (int i = 0; i < COUNT_OF(owners); i++)
        cr_assert_eq(count_messages(server, i + 1), messages[i], "webhook %d", i + 1);
    server_verify(server);
}
