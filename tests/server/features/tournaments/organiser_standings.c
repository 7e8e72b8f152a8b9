/* What only organisers see in the standings: the whole roster, and failures. */
#include "tests/support/database.h"
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/tournaments.h"

static Reply *as_organiser(Tournament cup, const char *query) {
    return expect_status(get(cup.organiser, "/v1/tournaments/%s/standings?%s", cup.id, query), 200);
}

/* pNUMBER resigns their active match. */
static Match fail(Tournament cup, int number, const char *cause) {
    Match match = tournament_match(cup, number);
    expect_status(post(entrant(cup.organiser.server, number), match_path(match.id, "resign"),
                       "{'cause': '%s'}", cause),
                  200);
    return match;
}

static void correct(Tournament cup, Match match, const char *winner) {
    expect_status(post(cup.organiser, match_path(match.id, "correct"), "{'winner': %s}", winner),
                  200);
}

#define expect_failures(cup, name, count)                                                          \
    expect_json(as_organiser(cup, ""), 200, "{'%s.failures': %d}",                                 \
                standing_of(as_organiser(cup, ""), name), count)

SERVER_TEST(organiser_standings, have_a_row_for_everybody_on_the_roster) {
    Tournament cup = tournament_open(server, 1, "");
    Reply *roster = request(cup.organiser, "POST", text("/v1/tournaments/%s/roster", cup.id),
                            "Name,ID\nAda,50139\nLeft,2\nGone,3\nBarred,4\n");
    Client left = with_token(cup.organiser, reply_text(roster, "items.1.token"));
    Client gone = with_token(cup.organiser, reply_text(roster, "items.2.token"));
    expect_status(tournament_act(cup, left, "withdraw", ""), 200);
    expect_status(request(gone, "DELETE", "/v1/me", NULL), 204);
    expect_status(tournament_act(cup, cup.organiser, "withdraw",
                                 text("'player': '%s', 'disqualify': true",
                                      reply_text(roster, "items.3.player"))),
                  200);
    for (int has_started = 0; has_started <= 1; has_started++) {
        expect_json(as_organiser(cup, ""), 200,
                    "{'items.#': 5, 'items.1.label': 'Ada', 'items.1.seed': 2, "
                    "'items.2.label': 'Left', 'items.2.rank': null, 'items.2.seed': null, "
                    "'items.2.withdrawn': true, 'items.2.points': 0, 'items.2.failures': 0, "
                    "'items.2.rounds.#': %d, 'items.3.label': 'Gone', 'items.3.withdrawn': true, "
                    "'items.3.disqualified': false, 'items.4.disqualified': true}",
                    has_started);
        if (!has_started)
            expect_status(tournament_act(cup, cup.organiser, "start", ""), 200);
    }
    const char *cursor = reply_text(as_organiser(cup, "limit=3"), "next_cursor");
    expect_json(as_organiser(cup, text("cursor=%s", cursor)), 200,
                "{'items.#': 2, 'items.0.label': 'Gone', 'next_cursor': null}");
    expect_json(csv_records(as_organiser(cup, "format=csv")->body.data, ','), 200,
                "{'items.#': 5, 'items.1.external_id': '50139', 'items.2.rank': '', "
                "'items.2.seed': '', 'items.2.round_1_kind': 'absent', 'items.2.failures': '0'}");

    /* The organiser's views are made and kept by now. */
    const char *const queries[] = {"", "limit=3", "format=csv"};
    for (int i = 0; i < COUNT_OF(queries); i++) {
        const char *tag = reply_header(as_organiser(cup, queries[i]), "ETag");
        Reply *seen = get(with_header(left, text("If-None-Match: %s", tag)),
                          "/v1/tournaments/%s/standings?%s", cup.id, queries[i]);
        const char *body = expect_status(seen, 200)->body.data;
        require(!strstr(body, "failures") && !strstr(body, "Left") &&
                    !strstr(body, reply_text(roster, "items.1.player")),
                "%s", reply_describe(seen));
    }
    expect_json(tournament_get(cup, "standings?limit=2"), 200, "{'next_cursor': null}");
}

SERVER_TEST(organiser_standings, show_one_who_was_never_entered) {
    Tournament first = tournament_open(server, 0, "");
    Tournament second = {reply_text(tournament_create(first.organiser, ""), "id"), first.organiser};
    const char *list = "Name,ID\nAda,11\n";
    Reply *roster =
        request(first.organiser, "POST", text("/v1/tournaments/%s/roster", first.id), list);
    Client ada = with_token(first.organiser, reply_text(roster, "items.0.token"));
    expect_status(request(ada, "PUT", text("/v1/me/blocks/%s", first.organiser.name), NULL), 204);
    expect_json(as_organiser(second, ""), 200, "{'items': []}");
    expect_json(
        request(first.organiser, "POST", text("/v1/tournaments/%s/roster", second.id), list), 200,
        "{'items.0.status': 'not_entered'}");
    expect_json(as_organiser(second, ""), 200,
                "{'items.0.label': 'Ada', 'items.0.rank': null, 'items.0.withdrawn': false}");
    expect_status(request(ada, "DELETE", "/v1/me", NULL), 204);
    expect_json(as_organiser(second, ""), 200,
                "{'items.0.label': 'Ada', 'items.0.withdrawn': true}");
}

SERVER_TEST(organiser_standings, count_crashes_and_illegal_moves_that_stand_as_losses) {
    Tournament cup = tournament_start(server, 2, "'games_per_pairing': 5");
    Match first = fail(cup, 1, "crash");
    fail(cup, 1, "illegal_move");
    fail(cup, 1, "no_answer");
    fail(cup, 2, "crash");
    tournament_win(cup, 1);
    expect_failures(cup, "p1", 2);
    expect_failures(cup, "p2", 1);
    const char *const excuses[] = {"null", "'x'"};
    for (int i = 0; i < COUNT_OF(excuses); i++) {
        correct(cup, first, excuses[i]);
        expect_failures(cup, "p1", 1);
        expect_failures(cup, "p2", 1);
    }
    correct(cup, first, "'o'");
    expect_failures(cup, "p1", 2);
    expect_named(tamper_and_verify(server, "UPDATE pairings SET o_failed = 0"), cup.id);
}

SERVER_TEST(organiser_standings, count_no_failure_in_a_needless_play_off) {
    Tournament cup = tournament_start(server, 2, "'format': 'knockout'");
    Match first = tournament_draw(cup, 1);
    fail(cup, 2, "crash");
    expect_failures(cup, "p2", 1);
    correct(cup, first, "'o'");
    expect_failures(cup, "p2", 0);
    correct(cup, first, "null");
    expect_failures(cup, "p2", 1);
    server_verify(server);
}

SERVER_TEST(organiser_standings, of_a_ladder_follow_a_disqualification) {
    Tournament cup = tournament_start(
        server, 3,
        text("'format': 'ladder', 'games_per_pairing': 3, 'ends_at': '%s'", date_in(1800)));
    entrant_attend(server, 1);
    entrant_attend(server, 2);
    fail(cup, 1, "crash");
    fail(cup, 1, "crash");
    fail(cup, 2, "illegal_move");
    expect_failures(cup, "p1", 2);
    expect_json(tournament_get(cup, "standings"), 200,
                "{'items.2.name': 'p3', 'items.2.rating': null, 'items.2.rating_deviation': null}");
    expect_json(csv_records(tournament_get(cup, "standings?format=csv")->body.data, ','), 200,
                "{'items.2.rating': ''}");
    tournament_disqualify_entrant(cup, 2);
    expect_failures(cup, "p1", 0);
    expect_failures(cup, "p2", 1);
    tournament_reinstate_entrant(cup, 2);
    expect_failures(cup, "p1", 2);
    expect_named(tamper_and_verify(server, "UPDATE climbers SET failures = 0"), cup.id);
}

/* The released database has no failures, so each of its wins is made into one. Verify then adds
 * them up again from the matches, and may object to those, but to no tournament. */
PROCESS_TEST(organiser_standings, count_the_failures_in_a_released_database) {
    const char *db = scratch_path("site.db");
    expect_exit(
        process_start(WORDS("cp", SOURCE_DIR "/tests/released/d77675f/site.sqlite", db), NULL), 0);
    run_sql(db, "UPDATE matches SET resign_cause = 1 + pk % 2"
                " WHERE tournament > 0 AND seq > 0 AND winner >= 0");
    server_stop(server_start((ServerOptions){.db = db}));
    const char *report = process_wait(morpion("verify", "--db", db))->out;
    require(strstr(report, "matches and") && !strstr(report, "tournament"), "%s", report);
    require(ask_number(db, "SELECT min(sum(x_failed), sum(o_failed)) FROM pairings") > 0 &&
                ask_number(db, "SELECT sum(failures) FROM climbers") > 0,
            "no failure was counted");
}
