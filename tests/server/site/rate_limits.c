/* The allowances that refill with time. The figures are those of docs/operating.md. */
#include "tests/support/harness.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

#include <stdlib.h>

#define LIMITED_TEST(name)                                                                         \
    SCOPED_TEST(rate_limits, name, Server *server,                                                 \
                server_start_shifted((ServerOptions){.rate_limit = true,                           \
                                                     .flags = {"--trusted-proxy", "127.0.0.1"}}))

typedef Reply *Ask(Client client);

static Client from(Client client, const char *address) {
    return with_header(client, text("X-Forwarded-For: %s", address));
}

/* Requires `burst` answers with `status`, and no more than real time has refilled meanwhile. */
static Reply *use_up(Client client, Ask *ask, int status, int burst, int refill_s) {
    static long start_ms; /* of the test, since an allowance may have been drawn on before */
    if (!start_ms)
        start_ms = now_ms() - 2;
    for (int granted = 0;; granted++) {
        Reply *reply = ask(client);
        if (granted >= burst && reply->status == 429)
            return expect_problem(reply, 429, "rate_limited");
        expect_status(reply, status);
        require(granted < burst + (now_ms() - start_ms) / (refill_s * 1000L),
                "request %d was not refused: %s", granted + 1, reply->request);
    }
}

/* The same, and then that Retry-After is both enough and no longer than one refill. */
static void expect_allowance(Client client, Ask *ask, int status, int burst, int refill_s) {
    Reply *refusal = use_up(client, ask, status, burst, refill_s);
    long wait_s = strtol(reply_header(refusal, "Retry-After"), NULL, 10);
    require(wait_s >= 1 && wait_s <= refill_s, "%s", reply_describe(refusal));
    time_shift(wait_s, wait_s);
    expect_status(ask(client), status);
}

static Reply *register_guest(Client client) {
    return post(client, "/v1/players", "{}");
}

static Reply *sign_in_as_nobody(Client client) {
    static int number;
    return post(client, "/v1/tokens", "name=nobody%d&password=guess", number++);
}

static Reply *sign_in_with_accents(Client client) {
    static int number;
    return post(client, "/v1/tokens", "name=nobody%d&password=devinée", number++);
}

static Reply *guess_at_ada(Client client) {
    static const char *const SPELLINGS[] = {"ada", "ADA", " Ada "};
    static int number;
    return post(client, "/v1/tokens", "{'name': '%s', 'password': 'guess'}",
                SPELLINGS[number++ % COUNT_OF(SPELLINGS)]);
}

static Reply *change_password(Client client) {
    return request(client, "PATCH", "/v1/me", "password=new");
}

static Reply *make_token(Client client) {
    return post(client, "/v1/tokens", "{}");
}

static Reply *change_nothing(Client client) {
    return request(client, "PATCH", "/v1/me", "{}");
}

static Reply *make_tournament(Client client) {
    return tournament_create(client, "");
}

/* It is charged for its 5 s, though the last move of a game takes no thought. */
static Reply *analyse(Client client) {
    const char *moves = ultimate_drawn.moves;
    return post(client, "/v1/games/ultimate/analysis", "{'moves': %s, 'time_ms': 5000}",
                moves_as_list(text("%.*s", (int)(strrchr(moves, ' ') - moves), moves)));
}

static Reply *correct_nothing(Client client) {
    return post(client, "/v1/matches/none/correct", "winner=x");
}

static Reply *disqualify_nobody(Client client) {
    return post(client, "/v1/tournaments/none/withdraw", "player=nobody&disqualify=true");
}

LIMITED_TEST(corrections_and_disqualifications_count_together) {
    Client ada = sign_up(server, "ada");
    expect_allowance(ada, correct_nothing, 404, 600, 1);
    use_up(ada, disqualify_nobody, 404, 0, 1);
    expect_status(post(ada, "/v1/tournaments/none/withdraw", "{}"), 404);
    expect_status(correct_nothing(sign_up(server, "bob")), 404);
}

LIMITED_TEST(other_changes_to_tournaments_have_3000_and_then_ten_a_second) {
    Client ada = sign_up(server, "ada");
    long start_ms = now_ms() - 2;
    for (int granted = 0;;) {
        Reply *replies[20];
        for (int i = 0; i < COUNT_OF(replies); i++)
            replies[i] = request_begin(ada, "POST", "/v1/tournaments/none/pause", "{}");
        granted += requests_count_status(replies, COUNT_OF(replies), 404);
        require(granted <= 3000 + (now_ms() - start_ms) / 100, "%d were not refused", granted);
        if (requests_count_status(replies, COUNT_OF(replies), 429)) {
            cr_assert_geq(granted, 3000);
            return;
        }
    }
}

LIMITED_TEST(registrations_count_by_address_even_with_a_token) {
    Client ada = sign_up(server, "ada");
    expect_allowance(from(ada, "192.0.2.1"), register_guest, 201, 200, 15);
    use_up(from(anonymous(server), "192.0.2.1"), register_guest, 201, 0, 15);
    expect_status(register_guest(from(ada, "192.0.2.2")), 201);
}

LIMITED_TEST(sign_ins_count_by_address_whatever_the_name) {
    expect_allowance(anonymous(server), sign_in_as_nobody, 401, 200, 1);
    expect_status(sign_in_as_nobody(from(anonymous(server), "192.0.2.1")), 401);
}

LIMITED_TEST(a_password_with_several_spellings_counts_twice) {
    expect_allowance(anonymous(server), sign_in_with_accents, 401, 100, 2);
}

LIMITED_TEST(guesses_at_a_name_do_not_lock_its_owner_out) {
    Client guesser = from(anonymous(server), "192.0.2.1");
    expect_allowance(guesser, guess_at_ada, 401, 15, 30);
    expect_status(sign_in_as_nobody(guesser), 401);
    expect_status(post(anonymous(server), "/v1/players", "name=ada&password=right"), 201);
    expect_status(post(anonymous(server), "/v1/tokens", "name=ada&password=right"), 201);
}

LIMITED_TEST(changes_of_password_count_as_guesses) {
    Reply *ada = post(anonymous(server), "/v1/players", "name=ada&password=right");
    expect_allowance(with_token(anonymous(server), reply_text(ada, "token")), change_password, 422,
                     15, 30);
}

LIMITED_TEST(an_ipv6_subscriber_is_one_client) {
    use_up(from(anonymous(server), "2001:db8:0:1::1"), guess_at_ada, 401, 15, 30);
    use_up(from(anonymous(server), "2001:db8:0:1:ffff::2"), guess_at_ada, 401, 0, 30);
    use_up(from(anonymous(server), "2001:db8:0:2::1"), guess_at_ada, 401, 15, 30);
}

LIMITED_TEST(tokens_and_changes_count_by_player) {
    expect_allowance(sign_up(server, "ada"), make_token, 201, 120, 1);
    expect_allowance(sign_up(server, "bob"), change_nothing, 200, 120, 1);
}

LIMITED_TEST(tournaments_count_by_player_at_any_address) {
    Client ada = sign_up(server, "ada");
    expect_allowance(ada, make_tournament, 201, 30, 60);
    use_up(from(ada, "192.0.2.1"), make_tournament, 201, 0, 60);
    expect_status(make_tournament(sign_up(server, "bob")), 201);
}

LIMITED_TEST(analysis_counts_the_time_asked_for) {
    expect_allowance(sign_up(server, "ada"), analyse, 200, 3, 10);
    expect_status(analyse(sign_up(server, "bob")), 200);
}

LIMITED_TEST(a_player_who_has_used_up_everything_still_moves) {
    Match match = match_of_ada_and_bob(server);
    use_up(match.x, register_guest, 201, 198, 15);
    use_up(match.x, guess_at_ada, 401, 15, 30);
    use_up(match.x, make_tournament, 201, 30, 60);
    use_up(match.x, analyse, 200, 3, 10);
    use_up(match.x, make_token, 201, 120, 1);
    while (sign_in_as_nobody(match.x)->status != 429)
        continue;
    match_play(match, ultimate_drawn.moves);
    /* More moves than any allowance holds. */
    for (int i = 0; i < 4; i++)
        match_run_script(match.x, match.o, &ultimate_drawn);
}

PROCESS_TEST(rate_limits, forwarded_addresses_from_anybody_else_count_for_nothing) {
    Server *server = server_start(
        (ServerOptions){.rate_limit = true, .flags = {"--trusted-proxy", "127.0.0.2"}});
    use_up(from(anonymous(server), "192.0.2.1"), guess_at_ada, 401, 15, 30);
    use_up(from(anonymous(server), "192.0.2.2"), guess_at_ada, 401, 0, 30);
}

SERVER_TEST(rate_limits, a_flag_lifts_them) {
    Client ada = sign_up(server, "ada");
    for (int i = 0; i < 40; i++) {
        expect_status(guess_at_ada(ada), 401);
        expect_status(make_tournament(ada), 201);
    }
}
