/* The list of matches: order, pages and filters. */
#include "tests/support/harness.h"

#include <time.h>

static const char *create(Client creator, const char *settings) {
    /* Matches of different milliseconds have one right order. */
    sleep_ms(2);
    return reply_text(expect_status(match_create(creator, settings), 201), "id");
}

/* Each id is followed by a space. */
static const char *ids_of(Reply *page) {
    const char *ids = "";
    for (int i = 0; i < reply_number(expect_status(page, 200), "items.#"); i++)
        ids = text("%s%s ", ids, reply_text(page, text("items.%d.id", i)));
    return ids;
}

static void expect_listed(const Server *server, const char *query, const char *const ids[]) {
    const char *expected = "";
    for (; *ids; ids++)
        expected = text("%s%s ", expected, *ids);
    const char *actual = ids_of(get(anonymous(server), "/v1/matches?%s", query));
    require(strcmp(actual, expected) == 0, "?%s lists [%s], not [%s]", query, actual, expected);
}

#define NOTHING WORDS(NULL)

static Reply *page_after(Client client, const Reply *page, const char *query) {
    return get(client, "/v1/matches?%s&cursor=%s", query, reply_text(page, "next_cursor"));
}

/* The same instant, as a clock `minutes` ahead of UTC shows it. */
static const char *at_offset(const char *utc, int minutes, const char *offset) {
    struct tm fields = {0};
    const char *fraction = strptime(utc, "%Y-%m-%dT%H:%M:%S", &fields);
    time_t shifted = timegm(&fields) + minutes * 60L;
    char local[32];
    strftime(local, sizeof local, "%Y-%m-%dT%H:%M:%S", gmtime_r(&shifted, &fields));
    return text("%s%.4s%s", local, fraction, offset);
}

SERVER_TEST(lists, an_empty_one_has_no_cursor) {
    expect_json(get(anonymous(server), "/v1/matches"), 200, "{'items': [], 'next_cursor': null}");
}

SERVER_TEST(lists, items_are_whole_matches) {
    Match match = match_of_ada_and_bob(server);
    Reply *current = match_play(match, "e5");
    expect_json(get(match.x, "/v1/matches"), 200, "{'items': [%s]}", reply_dump(current, ""));
}

SERVER_TEST(lists, pages_hold_50_by_default_and_miss_nothing_made_at_once) {
    Client ada = sign_up(server, "ada");
    Reply *created[60];
    for (int i = 0; i < COUNT_OF(created); i++)
        created[i] = request_begin(ada, "POST", "/v1/matches", "game=ultimate");
    cr_assert_eq(requests_count_status(created, COUNT_OF(created), 201), COUNT_OF(created));

    expect_json(get(ada, "/v1/matches"), 200, "{'items.#': 50}");
    Reply *whole = get(ada, "/v1/matches?limit=200");
    expect_json(whole, 200, "{'items.#': 60, 'next_cursor': null}");
    Reply *page = get(ada, "/v1/matches?limit=7");
    const char *paged = ids_of(page);
    while (!json_is_null(reply_find(page, "next_cursor"))) {
        page = page_after(ada, page, "limit=7");
        paged = text("%s%s", paged, ids_of(page));
    }
    cr_assert_str_eq(paged, ids_of(whole));
}

SERVER_TEST(lists, a_cursor_is_not_upset_by_new_matches_or_a_restart) {
    Client ada = sign_up(server, "ada");
    const char *oldest = create(ada, "'game': 'ultimate'");
    create(ada, "'game': 'tempest'");
    const char *newest = create(ada, "'game': 'ultimate'");
    Reply *first = get(ada, "/v1/matches?game=ultimate&limit=1");
    expect_json(first, 200, "{'items.#': 1, 'items.0.id': '%s'}", newest);
    create(ada, "'game': 'ultimate'");
    server_restart(server);
    expect_json(page_after(ada, first, "game=ultimate&limit=1"), 200,
                "{'items.#': 1, 'items.0.id': '%s', 'next_cursor': null}", oldest);
}

SERVER_TEST(lists, bad_parameters_are_refused_by_name) {
    const char *cases[][2] = {
        {"limit", "0"},
        {"limit", "201"},
        {"limit", "ten"},
        {"cursor", "%21%3F"},
        {"game", "chess"},
        {"status", "asleep"},
        {"open", "perhaps"},
        {"since", "yesterday"},
        {"since", "2026-02-30"},
        {"until", "2026-13-01"},
        {"until", "2026-01-01T25:00:00Z"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_invalid(get(anonymous(server), "/v1/matches?%s=%s", cases[i][0], cases[i][1]),
                       cases[i][0]);
}

SERVER_TEST(lists, filters_select_and_combine) {
    Client ada = sign_up(server, "ada");
    Client bob = sign_up(server, "bob");
    Client eve = sign_up(server, "eve");
    const char *open = create(ada, "'game': 'ultimate'");
    const char *invitation = create(ada, "'game': 'tempest', 'opponent': 'bob'");
    const char *active = create(eve, "'game': 'ultimate', 'opponent': 'bob'");
    const char *finished = create(bob, "'game': 'tempest'");
    const char *aborted = create(eve, "'game': 'ultimate'");
    expect_status(match_act(bob, active, "join"), 200);
    expect_status(match_act(ada, finished, "join"), 200);
    expect_status(match_act(ada, finished, "resign"), 200);
    expect_status(match_act(eve, aborted, "abort"), 200);

    expect_listed(server, "", WORDS(aborted, finished, active, invitation, open));
    expect_listed(server, "game=Tempest", WORDS(finished, invitation));
    expect_listed(server, "status=waiting", WORDS(invitation, open));
    expect_listed(server, "status=ACTIVE", WORDS(active));
    expect_listed(server, "status=finished", WORDS(finished));
    expect_listed(server, "status=aborted", WORDS(aborted));
    expect_listed(server, "player=ADA", WORDS(finished, invitation, open));
    expect_listed(server, "player=bob", WORDS(finished, active));
    expect_listed(server, "invited=bob", WORDS(invitation));
    expect_listed(server, "open=true", WORDS(open));
    expect_listed(server, "open=false", WORDS(aborted, finished, active, invitation));
    expect_listed(server, "rated=true", NOTHING);
    expect_listed(server, "player=ada&game=tempest&status=waiting", WORDS(invitation));
    expect_listed(server, "player=eve&game=tempest", NOTHING);
}

SERVER_TEST(lists, since_is_inclusive_and_until_is_not_at_any_offset) {
    Client ada = sign_up(server, "ada");
    const char *first = create(ada, "'game': 'ultimate'");
    const char *second = create(ada, "'game': 'ultimate'");
    const char *third = create(ada, "'game': 'ultimate'");
    const char *utc = reply_text(get(ada, "/v1/matches/%s", second), "created_at");
    const char *spellings[] = {utc, at_offset(utc, 330, "%2B05:30"),
                               at_offset(utc, -480, "-08:00")};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        expect_listed(server, text("since=%s", spellings[i]), WORDS(third, second));
        expect_listed(server, text("until=%s", spellings[i]), WORDS(first));
    }
}

SERVER_TEST(lists, a_bare_date_is_midnight_utc) {
    Reply *match = match_create(sign_up(server, "ada"), "'game': 'ultimate'");
    const char *id = reply_text(match, "id");
    const char *created_at = reply_text(match, "created_at");
    const char *next_day = at_offset(created_at, 24 * 60, "");
    expect_listed(server, text("since=%.10s&until=%.10s", created_at, next_day), WORDS(id));
    expect_listed(server, text("until=%.10s", created_at), NOTHING);
    expect_listed(server, text("since=%.10s", next_day), NOTHING);
}

SERVER_TEST(lists, the_computers_matches_can_be_left_out_or_asked_for) {
    Client ada = sign_up(server, "ada");
    const char *human = match_start(ada, sign_up(server, "bob"), "'game': 'ultimate'").id;
    const char *engine = create(ada, "'game': 'ultimate', 'computer': 1, 'side': 'x'");
    const char *open = create(ada, "'game': 'tempest'");
    expect_status(match_act(ada, human, "resign"), 200);
    expect_status(match_act(ada, engine, "resign"), 200);
    const char *const others[] = {"", "&player=ada"};
    for (int i = 0; i < COUNT_OF(others); i++) {
        expect_listed(server, text("computer=false%s", others[i]), WORDS(open, human));
        expect_listed(server, text("computer=true%s", others[i]), WORDS(engine));
        expect_listed(server, text("order=finished&computer=false%s", others[i]), WORDS(human));
        expect_listed(server, text("order=finished&computer=true%s", others[i]), WORDS(engine));
    }
}

SERVER_TEST(lists, a_page_ends_short_rather_than_pass_over_thousands) {
    Client ada = sign_up(server, "ada");
    const char *wanted = create(ada, "'game': 'ultimate', 'computer': 1, 'side': 'x'");
    sleep_ms(2);
    const char *newest = matches_create(ada, 1100, "'game': 'ultimate'");
    Reply *first = expect_json(get(ada, "/v1/matches?computer=true"), 200, "{'items': []}");
    expect_json(page_after(ada, first, "computer=true"), 200,
                "{'items.#': 1, 'items.0.id': '%s', 'next_cursor': null}", wanted);
    Reply *page = get(ada, "/v1/matches?computer=false&limit=200");
    int count = reply_number(expect_json(page, 200, "{'items.0.id': '%s'}", newest), "items.#");
    while (json_is_string(reply_find(page, "next_cursor"))) {
        page = page_after(ada, page, "computer=false&limit=200");
        count += reply_number(page, "items.#");
    }
    cr_assert_eq(count, 1100);
}

SERVER_TEST(lists, no_number_of_games_against_the_computer_hides_a_live_one) {
    Match live = match_of_ada_and_bob(server),
          over = match_start(live.x, live.o, "'game': 'tempest'");
    expect_status(match_act(over.x, over.id, "resign"), 200);
    create(live.x, "'game': 'ultimate'");
    sleep_ms(2);
    matches_create(live.x, 1100, "'game': 'ultimate', 'computer': 1, 'side': 'x'");
    expect_listed(server, "status=active&computer=false", WORDS(live.id));
}
