/* What an export holds. */
#include "tests/support/harness.h"
#include "tests/support/tables.h"
#include "tests/support/time_travel.h"
#include "tests/support/tournaments.h"

static const char *exported(const Server *server, const char *query) {
    return expect_status(get(anonymous(server), "/v1/export?%s", query), 200)->body.data;
}

static Match resigned(Match match) {
    expect_status(match_act(match.o, match.id, "resign"), 200);
    return match;
}

SERVER_TEST(exports, of_nothing_are_empty_or_only_a_header) {
    match_of_ada_and_bob(server);
    expect_json(ndjson_records(exported(server, "")), 200, "{'items': []}");
    expect_json(csv_records(exported(server, "format=csv"), ','), 200, "{'items': []}");
    expect_header(get(anonymous(server), "/v1/export"), "Content-Type", "ndjson");
    expect_status(request(anonymous(server), "HEAD", "/v1/export", NULL), 200);
}

SERVER_TEST(exports, hold_finished_matches_in_finishing_order) {
    Match older = match_of_ada_and_bob(server);
    Client ada = older.x, bob = older.o;
    Match played = match_run_script(ada, bob, &tempest_won_on_points);
    expect_status(match_act(ada, match_start(ada, bob, "'game': 'ultimate'").id, "abort"), 200);
    resigned(older);

    Reply *records = expect_json(ndjson_records(exported(server, "format=ndjson")), 200,
                                 "{'items.#': 2, 'items.0.seq': 1, 'items.0.moves': %s, "
                                 "'items.1.seq': 2, 'items.1.id': '%s', 'items.1.moves': []}",
                                 moves_as_list(tempest_won_on_points.moves), older.id);
    Reply *shown = match_show(played);
    const char *fields[] = {"id",    "game",       "options", "players",    "player_ids", "result",
                            "rated", "tournament", "round",   "created_at", "finished_at"};
    for (int i = 0; i < COUNT_OF(fields); i++)
        expect_json(records, 200, "{'items.0.%s': %s}", fields[i], reply_dump(shown, fields[i]));

    Reply *csv = expect_header(get(ada, "/v1/export?format=CSV"), "Content-Type", "text/csv");
    expect_json(csv_records(csv->body.data, ','), 200,
                "{'items.#': 2, 'items.0.seq': '1', 'items.0.game': 'tempest', 'items.0.x': 'ada', "
                "'items.0.o': 'bob', 'items.0.winner': 'o', 'items.0.reason': 'points', "
                "'items.0.moves': '%s', 'items.1.moves': ''}",
                tempest_won_on_points.moves);
}

/* `wanted` lists the records' seq, as in "13". */
static void expect_selection(const Server *server, const char *query, const char *wanted) {
    Reply *records = ndjson_records(exported(server, query));
    const char *found = "";
    for (int i = 0; i < reply_number(records, "items.#"); i++)
        found = text("%s%d", found, reply_number(records, text("items.%d.seq", i)));
    require(strcmp(found, wanted) == 0, "%s selects \"%s\", not \"%s\"", query, found, wanted);
    expect_json(csv_records(exported(server, text("format=csv&%s", query)), ','), 200,
                "{'items.#': %zu}", strlen(wanted));
}

PROCESS_TEST(exports, take_every_filter) {
    Server *server = server_start_in_shifted_time();
    Client first = entrant(server, 1), second = entrant(server, 2), third = entrant(server, 3);
    /* It begins first and ends last, which tells the two times and the two orders apart. */
    Match longest = match_start(first, third, "'game': 'ultimate', 'rated': true");
    resigned(match_start(first, second, "'game': 'tempest'"));
    resigned(match_start(second, third, "'game': 'ultimate'"));
    Tournament cup = tournament_start(server, 2, "");
    tournament_win(cup, 1);
    time_pass(server, HOUR_S);
    const char *last = reply_text(match_show(resigned(longest)), "finished_at");

    const char *cases[][2] = {
        {"game=tempest", "1"},
        {"player=P3", "24"},
        {"player=p1&game=ultimate", "34"},
        {"rated=true", "4"},
        {"rated=false", "123"},
        {"status=finished", "1234"},
        {"status=active", ""},
        {"open=true", ""},
        {text("tournament=%s", cup.id), "3"},
        {text("tournament=%s&player=p3", cup.id), ""},
        {text("since=%s", last), "4"},
        {text("until=%s", last), "123"},
        {"after_seq=0", "1234"},
        {"after_seq=2&player=p1", "34"},
        {"after_seq=4", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_selection(server, cases[i][0], cases[i][1]);
    expect_json(ndjson_records(exported(server, "after_seq=2")), 200,
                "{'items.0.tournament': '%s', 'items.0.round': 1}", cup.id);
}

SERVER_TEST(exports, refuse_a_bad_parameter_by_name) {
    const char *cases[][2] = {{"format", "xlsx"}, {"delimiter", "pipe"}, {"after_seq", "-1"},
                              {"game", "chess"},  {"since", "today"},    {"rated", "maybe"},
                              {"colour", "blue"}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_invalid(get(anonymous(server), "/v1/export?%s=%s", cases[i][0], cases[i][1]),
                       cases[i][0]);
}

SERVER_TEST(exports, keep_names_as_text_in_csv) {
    Client bob = sign_up(server, "bob");
    const char *names[][2] = {
        {"Zoé Müller", "Zoé Müller"},
        {"小明", "小明"},
        {"-2-3", "'-2-3"},
        {"-a1", "'-a1"},
        {"\uFF0Db1", "'\uFF0Db1"},
        {"007", "'007"},
        {"1e5", "'1e5"},
        {"3.14", "'3.14"},
        {"1-2", "'1-2"},
        {"r2-d2", "r2-d2"},
        {"May 4", "'May 4"},
        {"1-sept", "'1-sept"},
        {"3 août", "'3 août"},
        {"9 pm", "'9 pm"},
        {"True", "'True"},
        {"faux", "'faux"},
        {"May", "May"},
        {"Maya 4", "Maya 4"},
        {"e5", "e5"},
    };
    for (int i = 0; i < COUNT_OF(names); i++)
        resigned(match_start(sign_up(server, names[i][0]), bob, "'game': 'ultimate'"));
    Reply *tables[] = {csv_records(exported(server, "format=csv"), ','),
                       csv_records(exported(server, "format=csv&delimiter=semicolon"), ';')};
    Reply *records = ndjson_records(exported(server, ""));
    for (int i = 0; i < COUNT_OF(names); i++) {
        expect_json(records, 200, "{'items.%d.players.x': ['%s']}", i, names[i][0]);
        for (int table = 0; table < COUNT_OF(tables); table++) {
            const char *cell = reply_text(tables[table], text("items.%d.x", i));
            require(strcmp(cell, names[i][1]) == 0, "%s is written %s", names[i][0], cell);
        }
    }
}

SERVER_TEST(exports, join_teammates_and_hide_removed_players) {
    Reply *created = match_create(entrant(server, 1), "'game': 'ultimate', 'side': 'x', "
                                                      "'team_size': 2");
    Match match = {reply_text(created, "id"), entrant(server, 1), entrant(server, 3)};
    for (int number = 2; number <= 4; number++)
        expect_status(post(entrant(server, number), match_path(match.id, "join"), "side=%s",
                           number == 2 ? "x" : "o"),
                      200);
    resigned(match);
    expect_status(request(match.o, "DELETE", "/v1/me", NULL), 204);
    expect_json(
        csv_records(exported(server, "format=csv"), ','), 200,
        "{'items.0.x': 'p1+p2', 'items.0.o': '%s+p4'}",
        reply_text(expect_mention(match_show(match), "players.o.0", "deleted-"), "players.o.0"));
}

SERVER_TEST(exports, after_seq_misses_and_repeats_nothing_while_matches_end) {
    enum { WAVES = 6, WAVE = 10 };
    Match matches[WAVES * WAVE];
    for (int i = 0; i < COUNT_OF(matches); i++)
        matches[i] = match_start(entrant(server, 1), entrant(server, 2), "'game': 'ultimate'");
    const char *pulled = "";
    int last_seq = 0;
    for (int begun = 0, count = 0; count < COUNT_OF(matches);) {
        /* Newest first, so that the order of finishing is not that of creation. */
        for (int i = 0; i < WAVE && begun < COUNT_OF(matches); i++) {
            Match match = matches[COUNT_OF(matches) - ++begun];
            request_begin(match.o, "POST", match_path(match.id, "resign"), NULL);
        }
        const char *lines = exported(server, text("after_seq=%d", last_seq));
        Reply *records = ndjson_records(lines);
        for (int i = 0; i < reply_number(records, "items.#"); i++, count++) {
            expect_json(records, 200, "{'items.%d.seq': %d}", i, last_seq + 1);
            last_seq++;
        }
        pulled = text("%s%s", pulled, lines);
    }
    require(strcmp(pulled, exported(server, "")) == 0, "the pulls differ from the whole");
    for (int i = 0; i < COUNT_OF(matches); i++)
        require(strstr(pulled, matches[i].id), "%s is missing", matches[i].id);
}
