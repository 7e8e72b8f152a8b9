/* `morpion arena`. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/docs.h"
#include "tests/support/tables.h"

#define CODINGAME(manner) "program:" SCRIPTED " codingame " manner
#define JSON(manner) "json:" SCRIPTED " json " manner

static Reply *results_of(Process *arena) {
    return ndjson_records(expect_exit(arena, 0)->out);
}

static void try_manners(const char *kind, const char *game, const char *options) {
    const char *const cases[][3] = {
        {"chatty", NULL},
        {"slow", "timeout", "lost on time at ply"},
        {"hanging", "timeout", "had not answered after"},
        {"crashing", "crash", "exited with status 7"},
        {"illegal", "illegal_move", "which is illegal: "},
    };
    Process *arenas[COUNT_OF(cases)];
    const char *outs[COUNT_OF(cases)];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        outs[i] = scratch_path("games.ndjson");
        bool is_slow = cases[i][1] && !strcmp(cases[i][1], "timeout");
        arenas[i] =
            morpion("arena", text("%s %s", kind, cases[i][0]), "level:2", "--games", "2", "--jobs",
                    "2", "--opening", "1", "--game", game, "--options", options, "--clock",
                    is_slow ? "per_move_ms=1400,first_move_extra_ms=60000" : "initial_ms=60000",
                    "--out", outs[i], "--json");
    }
    for (int i = 0; i < COUNT_OF(cases); i++) {
        expect_json(results_of(arenas[i]), 200,
                    "{'items.0.games': 2, 'items.0.players.0.forfeits': %d, "
                    "'items.0.players.1.forfeits': 0, 'items.0.sprt': null}",
                    cases[i][1] ? 2 : 0);
        Reply *games = expect_json(ndjson_records(file_read(outs[i]).data), 200,
                                   "{'items.#': 2, 'items.1.opening_plies': 1, "
                                   "'items.1.players.x': ['level:2'], 'items.1.values.0': null}");
        cr_assert_eq(reply_number(games, "items.0.think_ms.#"),
                     reply_number(games, "items.0.moves.#"));
        cr_assert_gt(reply_real(games, "items.0.values.1"), 0);
        if (cases[i][1]) {
            expect_part(reply_dump(games, "items.0.result"), cases[i][1]);
            expect_part(arenas[i]->err, cases[i][2]);
        }
    }
}

PROCESS_TEST(arena, each_manner_of_codingame_program_gets_its_result) {
    try_manners("program:" SCRIPTED " codingame", "ultimate", "tiebreak=most_boards");
}

PROCESS_TEST(arena, each_manner_of_json_program_gets_its_result) {
    try_manners("json:" SCRIPTED " json", "tempest", "max_plies=30");
}

SERVER_TEST(arena, its_games_are_the_servers_and_the_same_on_any_number_of_jobs) {
    const char *outs[] = {scratch_path("one"), scratch_path("three")};
    for (int i = 0; i < 2; i++) {
        Process *arena = morpion("arena", "--games", "20", "--jobs", i ? "3" : "1", "--out",
                                 outs[i], "--json", CODINGAME("good"), JSON("good"));
        expect_json(results_of(arena), 200,
                    "{'items.0.distinct_games': 20, 'items.0.players.0.score': 0.5}");
        require(!strstr(arena->err, "warning"), "%s", arena->err);
    }
    Reply *games = ndjson_records(file_read(outs[0]).data),
          *again = ndjson_records(file_read(outs[1]).data);
    for (int i = 0; i < 20; i++) {
        const char *moves = reply_dump(expect_same(games, again, text("items.%d.moves", i)),
                                       text("items.%d.moves", i));
        Reply *replayed =
            post(anonymous(server), "/v1/games/ultimate/replay", "{'moves': %s}", moves);
        cr_assert_str_eq(reply_dump(replayed, "result"),
                         reply_dump(games, text("items.%d.result", i)));
        for (int other = 0; other < i; other++)
            cr_assert_eq(!strncmp(moves, reply_dump(games, text("items.%d.moves", other)), 20),
                         i / 2 == other / 2);
    }
}

PROCESS_TEST(arena, margins_rest_on_distinct_games) {
    Process *many = morpion("arena", "--games", "40", "--opening", "0", "--sprt", "0,50", "--json",
                            CODINGAME("good"), CODINGAME("crashing"));
    Reply *results = expect_json(results_of(many), 200,
                                 "{'items.0.games': 40, 'items.0.distinct_games': 2, "
                                 "'items.0.players.0.score': 1, 'items.0.sprt': 'undecided'}");
    expect_part(many->err, "only 2 of 40 games are distinct");
    Process *two = morpion("arena", "--games", "2", "--opening", "0", "--json", CODINGAME("good"),
                           CODINGAME("crashing"));
    expect_same(results, results_of(two), "items.0.players.0.margin");
}

PROCESS_TEST(arena, a_test_stops_once_it_is_decided) {
    Reply *better = results_of(
        morpion("arena", "--sprt", "0,50", "--jobs", "all", "--json", "level:3", "random"));
    cr_assert_lt(reply_number(expect_json(better, 200, "{'items.0.sprt': 'H1'}"), "items.0.games"),
                 200);
    expect_part(expect_exit(morpion("arena", "--sprt", "0,50", "random", "level:3"), 0)->out,
                "Elo: H0");
}

PROCESS_TEST(arena, more_than_two_play_a_round_robin_from_a_file_of_openings) {
    const char *book = scratch_path("book"), *out = scratch_path("out");
    file_write(book, "\xef\xbb\xbf# mine\r\nE5, d4\r\n\r\n[\"a1\"]\r\ni9 # last");
    Process *arena = morpion("arena", "--games", "8", "--openings", book, "--out", out, "--json",
                             "random", "level:4", "nodes:300");
    Reply *results = expect_json(
        results_of(arena), 200,
        "{'items.0.games': 24, 'items.0.players.#': 3, 'items.0.players.2.name': 'nodes:300'}");
    cr_assert(reply_real(results, "items.0.players.0.elo") < -200 &&
              reply_real(results, "items.0.players.1.elo") >= 0);
    expect_json(
        ndjson_records(file_read(out).data), 200,
        "{'items.5.moves.1': 'd4', 'items.5.opening_plies': 2, 'items.5.players.o': ['level:4'], "
        "'items.6.moves.0': 'a1', 'items.12.moves.0': 'i9', 'items.18.moves.0': 'e5'}");
    file_write(book, "e5\ne5 a1\n");
    expect_part(expect_exit(morpion("arena", "--openings", book, "random", "random"), 2)->err,
                "Opening 2: The move at ply 1");
}

PROCESS_TEST(arena, a_program_that_can_never_play_stops_it_with_the_way_out) {
    const char *stubborn = "program:while read l && read n; do while [ $((n -= 1)) -ge 0 ]; do "
                           "read m; done; echo 4 4; done";
    const char *log =
        expect_exit(morpion("arena", "--jobs", "4", "--opening", "2", stubborn, stubborn), 1)->err;
    const char *advice = strstr(log, "or use --opening 0.");
    require(advice && !strstr(advice + 1, "or use"), "%s", log);
    expect_part(expect_exit(morpion("arena", "json:./absent", "random"), 1)->err, "status 127");
}

PROCESS_TEST(arena, an_interrupt_leaves_no_process) {
    file_write(text("%s/pids", scratch_directory()), "");
    const char *idler = "json:sleep 100 & echo $! >>pids; trap '' INT TERM; wait";
    Process *arena = morpion("arena", "--jobs", "2", "--clock", "per_move_ms=100000", idler, idler);
    pid_t children[] = {program_pid(0), program_pid(1)};
    kill(arena->pid, SIGINT);
    expect_exit(arena, 130);
    /* They are nobody's children now, and so may linger as zombies. */
    for (int i = 0; i < COUNT_OF(children); i++)
        expect_exit(process_start(WORDS("bash", "-c",
                                        text("for _ in {1..500}; do grep -qs '^State:.[RSD]' "
                                             "/proc/%d/status || exit 0; sleep 0.01; done; exit 1",
                                             children[i])),
                                  NULL),
                    0);
}

PROCESS_TEST(arena, the_search_meets_its_baseline_under_the_games_options) {
    const char *options = "tiles=veil,fate,translation,elevator,gravity,mirror,satellite,"
                          "conversion,ellipsis max_plies=10";
    Process *arena = morpion("arena", "--game", "tempest", "--options", options, "--cpu-time",
                             "search:1", "baseline:1", "--games=4", "--seed", "3");
    expect_part(expect_exit(arena, 0)->out, "search:1 against baseline:1: ");
    expect_part(
        arena->out,
        "length: 10.0 plies, longest 10; 100.0% reach a move limit\nx, who moves first, scores ");
    expect_part(arena->err, "game 4 of 4: +");
    expect_part(expect_exit(morpion("arena", "baseline:1", "random"), 2)->err,
                "plays only tempest");
}

PROCESS_TEST(arena, a_bad_flag_is_named_as_the_api_would) {
    const char *const cases[][3] = {
        {"--options", "tiebreak=most_bords", "Did you mean \"most_boards\"?"},
        {"--options", "max_plies=20", "Unknown field \"options.max_plies\""},
        {"--clock", "per_move_ms=50", "from 100 to"},
        {"--clock", "per_move_ms=500,initial_ms=500", "either"},
        {"--games", "3", "even"},
        {"--sprt", "5,0", "the lower first"},
        {"--openings", "absent", "No such file"},
        {"--jobs", "many", "--jobs"},
        {"--game=tempest", "program:cat", "use json:COMMAND"},
        {"level:9", "random", "from 1 to 8"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_part(
            expect_exit(morpion("arena", cases[i][0], cases[i][1], "random", "random"), 2)->err,
            cases[i][2]);
}

static const char *source(const char *name, const char *content) {
    file_write(text("%s/%s", scratch_directory(), name), content);
    return name;
}

PROCESS_TEST(arena, a_source_file_is_built_and_plays_in_either_protocol) {
    const char *out = scratch_path("out"), *starter = file_read(STARTER).data;
    source("random.py", text_replace(starter, "\n", "\r\n"));
    source("first.bash", text("set -- codingame good\n%s", file_read(SCRIPTED).data));
    source("more.json", "{\"bash\": {\"extensions\": [\".bash\"], \"find\": [\"echo\", "
                        "\"/bin/bash\"], \"run\": [\"{tool}\", \"{main}\"]}}");
#define BOTH                                                                                       \
    "arena", "--games", "2", "--out", out, "--languages", "more.json", "random.py",                \
        "codingame:first.bash"
    expect_json(results_of(morpion(BOTH, "--json")), 200,
                "{'items.0.games': 2, 'items.0.players.0.name': 'random.py', "
                "'items.0.players.0.forfeits': 0, 'items.0.players.1.forfeits': 0}");
    expect_exit(morpion(BOTH, "--resume"), 0);
    source("random.py", starter);
    expect_part(expect_exit(morpion(BOTH, "--resume"), 1)->err, "another version of random.py");
}

PROCESS_TEST(arena, a_file_that_cannot_be_built_ends_it_with_the_reason) {
    const char *out = scratch_path("out");
    Process *arena = morpion("arena", "--out", out, source("bot.py", "print(\n"), "random");
    expect_part(expect_exit(arena, 1)->err, "bot.py cannot be built");
    expect_part(arena->err, "SyntaxError");
    cr_assert(!*arena->out && !file_exists(out));
    const char *const cases[][3] = {
        {"--json", "absent.py", "no such file"},
        {"--json", "randon", "One is a file"},
        {"--json", SCRIPTED, "write json:/"},
        {"--game=tempest", "codingame:bot.py", "plays only ultimate"},
        {"--sandbox", "json:cat", "only a file"},
        {"--languages=absent", "bot.py", "--languages"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_part(expect_exit(morpion("arena", cases[i][0], cases[i][1], "random"), 2)->err,
                    cases[i][2]);
}

PROCESS_TEST(arena, only_the_sandbox_keeps_a_file_from_the_authors_others) {
    source("bot.py", text("open('%s/%s')\n%s", scratch_directory(), source("book", ""),
                          file_read(STARTER).data));
    expect_json(results_of(morpion("arena", "--games", "2", "--json", "bot.py", "random")), 200,
                "{'items.0.players.0.forfeits': 0}");
    Process *held = morpion("arena", "--games", "2", "--json", "--sandbox", "bot.py", "level:1");
    expect_json(results_of(held), 200, "{'items.0.players.0.forfeits': 2}");
    expect_part(held->err, "  | FileNotFoundError");
}

SERVER_TEST(arena, the_guide_leads_from_the_starter_to_playing_online) {
    expect_part(docs_run_block(server, "docs/bots.md", "arena"), "weaker");
    expect_part(docs_run_block(server, "docs/bots.md", "online"), "wins (");
}
