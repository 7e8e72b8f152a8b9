/* Abandoned matches are aborted. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"
#include "tests/support/waiting.h"

#define EXPIRY_TEST(name) SCOPED_TEST(expiry, name, Server *server, server_start_in_shifted_time())

#define expect_state(client, id, status) expect_state_at(HERE, client, id, status)
static void expect_state_at(Place place, Client client, const char *id, const char *status) {
    /* Due timers run with any write, so none is still to come after this one. */
    expect_status(post(anonymous(client.server), "/v1/players", "{}"), 201);
    /* From the list, because asking for the match itself counts as watching it. */
    Reply *list = get(client, "/v1/matches?player=%s&status=%s", client.name, status);
    if (!strstr(list->body.data, id))
        fail_at(place, "%s is not %s:\n%s", id, status, reply_describe(get(client, "/v1/matches")));
}

static void expect_life(const Reply *match, long seconds) {
    long life_ms = reply_time_ms(match, "expires_at") - reply_time_ms(match, "created_at");
    require(life_ms == seconds * 1000, "it lives %ld ms:\n%s", life_ms, reply_describe(match));
}

static Reply *seek(Client client, const char *game) {
    return expect_status(post(client, "/v1/matchmaking", "game=%s", game), 201);
}

EXPIRY_TEST(a_match_waits_24_hours_and_its_watchers_hear_of_the_end) {
    Client ada = sign_up(server, "ada");
    Reply *created = match_create(ada, "'game': 'ultimate', 'clock': {'per_move_ms': 1000}");
    const char *id = reply_text(created, "id");
    expect_life(created, DAY_S);
    time_pass(server, DAY_S - 5 * MINUTE_S);
    Events events = events_open(ada, match_path(id, "events"));
    expect_json(events_next_match(&events), 200, "{'status': 'waiting'}");
    /* Nothing wakes the server: it must notice the date by itself. */
    time_shift(5 * MINUTE_S, 5 * MINUTE_S);
    expect_json(events_next_match(&events), 200,
                "{'status': 'aborted', 'version': 2, 'result': null, 'expires_at': null}");
    events_expect_end(&events);
    expect_problem(match_act(sign_up(server, "bob"), id, "join"), 409, "match_over");
    server_verify(server);
}

EXPIRY_TEST(an_untimed_match_lasts_30_days_from_its_last_move) {
    Match match = match_of_ada_and_bob(server);
    time_pass(server, 29 * DAY_S);
    match_play(match, "e5 d4");
    time_pass(server, 30 * DAY_S - HOUR_S);
    expect_state(match.x, match.id, "active");
    time_pass(server, HOUR_S);
    expect_state(match.x, match.id, "finished");
    expect_json(match_show(match), 200,
                "{'result': {'winner': 'o', 'reason': 'timeout'}, 'expires_at': null}");
    expect_json(get(match.x, "/v1/me"), 200, "{'scores.ultimate.lost': 1}");
    server_verify(server);
}

EXPIRY_TEST(an_idle_match_is_a_loss_only_once_both_have_moved) {
    Client ada = sign_up(server, "ada"), bob = sign_up(server, "bob");
    Match rated = match_start(ada, bob, "'game': 'ultimate', 'rated': true");
    Match early = match_start(ada, bob, "'game': 'ultimate', 'rated': true");
    Match opened = match_start(ada, bob, "'game': 'ultimate', 'opening': ['e5', 'd4']");
    Match practice = {
        reply_text(match_create(ada, "'game': 'ultimate', 'computer': 1, 'side': 'x'"), "id"), ada};
    match_play(rated, "e5 d4 a1");
    match_play(early, "e5");
    int version = reply_number(match_play(practice, "e5"), "version");
    expect_json(request_await(poll_begin(ada, practice.id, version)), 200, "{'ply': 2}");
    time_pass(server, 30 * DAY_S + 1);
    await_value(server, "/v1/matches?status=active", "items.#", "0");
    Reply *lost =
        expect_json(match_show(rated), 200, "{'result': {'winner': 'x', 'reason': 'timeout'}}");
    cr_assert_lt(reply_real(lost, "rating_change.o"), 0);
    expect_json(match_show(practice), 200, "{'result': {'winner': 'o', 'reason': 'timeout'}}");
    expect_json(match_show(early), 200, "{'aborted.reason': 'expired'}");
    expect_json(match_show(opened), 200, "{'aborted.reason': 'expired'}");
    server_verify(server);
}

EXPIRY_TEST(an_outage_is_not_charged_to_an_idle_player) {
    Match match = match_of_ada_and_bob(server);
    long promised_at = reply_time_ms(match_play(match, "e5 d4"), "expires_at");
    time_pass(server, 27 * DAY_S);
    server_stop(server);
    time_pass(server, 5 * DAY_S);
    server_restart(server);
    expect_state(match.x, match.id, "active");
    long given_s = (reply_time_ms(match_show(match), "expires_at") - promised_at) / 1000;
    require(labs(given_s - 5 * DAY_S) < MINUTE_S, "it was put back by %ld s", given_s);
    time_pass(server, 3 * DAY_S - HOUR_S);
    expect_state(match.x, match.id, "active");
    time_pass(server, HOUR_S + 1);
    expect_state(match.x, match.id, "finished");
}

EXPIRY_TEST(a_restore_that_undoes_a_move_leaves_a_week_to_make_it_again) {
    only_on_sqlite("PostgreSQL is backed up by its own tools");
    Match match = match_of_ada_and_bob(server);
    const char *backup = text("%s.old", server->db);
    match_play(match, "e5 d4");
    time_pass(server, 30 * DAY_S - HOUR_S);
    expect_state(match.x, match.id, "active");
    expect_exit(morpion("backup", "--db", server->db, "--to", backup), 0);
    expect_status(match_move(match.x, match.id, "a1", 2), 200);
    server_stop(server);
    server->db = server->options.db = backup;
    server_restart(server);
    expect_json(match_show(match), 200, "{'ply': 2}");
    time_pass(server, 7 * DAY_S - HOUR_S);
    expect_state(match.x, match.id, "active");
    time_pass(server, HOUR_S + 1);
    expect_state(match.x, match.id, "finished");
    server_verify(server);
}

EXPIRY_TEST(a_running_clock_outlasts_30_idle_days) {
    Client ada = sign_up(server, "ada");
    Match match = match_start(ada, sign_up(server, "bob"),
                              "'game': 'ultimate', "
                              "'clock': {'initial_ms': 1209600000, 'increment_ms': 1209600000}");
    expect_json(match_play(match, "e5 d4 a1 b2"), 200, "{'expires_at': null}");
    time_pass(server, 41 * DAY_S);
    expect_state(ada, match.id, "active");
    time_pass(server, DAY_S + 1);
    expect_state(ada, match.id, "finished");
}

EXPIRY_TEST(hundreds_that_expired_while_the_server_was_down_are_all_aborted) {
    Client ada = sign_up(server, "ada");
    for (int batch = 0; batch < 6; batch++) {
        Reply *replies[50];
        for (int i = 0; i < COUNT_OF(replies); i++)
            replies[i] = request_begin(ada, "POST", "/v1/matches", "game=ultimate");
        require(requests_count_status(replies, 50, 201) == 50, "a match was refused");
    }
    server_kill(server);
    time_pass(server, DAY_S);
    server_restart(server);
    for (long start_ms = now_ms(); reply_number(get(ada, "/v1/matches?open=true"), "items.#");
         sleep_ms(10))
        require(now_ms() - start_ms < 30000, "some matches are still open");
    server_verify(server);
}

EXPIRY_TEST(matchmaking_drops_a_match_that_nobody_watches_for_a_minute) {
    Client ada = sign_up(server, "ada");
    Reply *created = seek(ada, "ultimate");
    expect_life(created, MINUTE_S);
    time_pass(server, 40);
    expect_state(ada, reply_text(created, "id"), "waiting");
    time_pass(server, 21);
    expect_state(ada, reply_text(created, "id"), "aborted");
    seek(sign_up(server, "bob"), "ultimate");
}

static void expect_life_while_asking(Client seeker, const char *id, const char *path) {
    const Server *server = seeker.server;
    for (int round = 0; round < 4; round++) {
        Reply *waiter = still_waiting(server, request_begin(seeker, "GET", path, NULL));
        /* Its reader is not that of lists, and time must not pass before it has begun to wait. */
        sleep_ms(50);
        still_waiting(server, waiter);
        time_pass(server, 45);
        request_cancel(still_waiting(server, waiter));
        expect_state(seeker, id, "waiting");
        time_pass(server, 30);
        expect_state(seeker, id, "waiting");
    }
    time_pass(server, 61);
    expect_state(seeker, id, "aborted");
}

EXPIRY_TEST(any_kind_of_waiting_keeps_a_match_from_matchmaking_alive) {
    Client ada = sign_up(server, "ada");
    const char *const paths[] = {"/v1/matches/ID?after=1&timeout_s=60", "/v1/matches/ID/events",
                                 "/v1/me/turn?timeout_s=60", "/v1/me/events"};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        const char *id = reply_text(seek(ada, "ultimate"), "id");
        expect_life_while_asking(ada, id, text_replace(paths[i], "ID", id));
    }
}

EXPIRY_TEST(a_watched_match_outlives_an_unwatched_one_but_not_24_hours) {
    Client ada = sign_up(server, "ada");
    const char *watched = reply_text(seek(ada, "ultimate"), "id");
    const char *unwatched = reply_text(seek(ada, "tempest"), "id");
    Events events = events_open(anonymous(server), match_path(watched, "events"));
    events_next_match(&events);
    time_pass(server, HOUR_S);
    expect_state(ada, unwatched, "aborted");
    expect_state(ada, watched, "waiting");
    time_pass(server, 23 * HOUR_S);
    expect_json(events_next_match(&events), 200, "{'status': 'aborted', 'version': 2}");
}

EXPIRY_TEST(a_seeker_has_a_minute_to_come_back_after_a_restart) {
    Client ada = sign_up(server, "ada");
    const char *id = reply_text(seek(ada, "ultimate"), "id");
    server_stop(server);
    time_pass(server, HOUR_S);
    server_restart(server);
    expect_state(ada, id, "waiting");
    time_pass(server, 61);
    expect_state(ada, id, "aborted");
}
