/* What a trial tells a program's author. */
#include "tests/server/programs/host_fixture.h"

#define JSON_BOT "import json, sys\nfor line in sys.stdin:\n    "
#define FIRST_OFFERED                                                                              \
    "while True:\n    input()\n    print([input() for _ in range(int(input()))][0], flush=True)\n"

static Tournament hosted_cup(const Server *server, const char *settings) {
    Tournament cup = tournament_open(server, 1, text("'hosted': true, %s", settings));
    hosting_start(cup.organiser, NULL);
    return cup;
}

static Reply *try_out(Tournament cup, const char *query, const char *source, const char *status) {
    const char *id = hand_in_text(cup, entrant(cup.organiser.server, 1), query, source);
    return expect_json(await_trial(cup, id), 200, "{'status': '%s'}", status);
}

SERVER_TEST(host_trials, have_the_tournaments_game_and_an_opening_and_cap_its_clock) {
    Tournament cup = hosted_cup(server, "'game': 'tempest', 'options': {'max_plies': 20}, "
                                        "'opening_plies': 3, 'clock': {'per_move_ms': 3600000}");
    Reply *version = try_out(cup, "filename=bot.py", pupil_source("none"), "ready");
    expect_mention(version, "log", "finished its trial game");
    expect_mention(version, "log", "my opening: 3 plies of tempest");
    expect_mention(version, "log",
                   "\"per_move_ms\": 10000, \"first_move_extra_ms\": 0, \"x_ms\": 10000,");
}

SERVER_TEST(host_trials, hand_out_a_long_budget_a_turns_worth_at_a_time) {
    Tournament cup =
        hosted_cup(server, "'clock': {'initial_ms': 600000}, 'openings': [['e5', 'd4']]");
    const char *source = JSON_BOT
        "match = json.loads(line)\n"
        "    assert match['clock']['x_ms'] == 10000 and match['moves'][:2] == ['e5', 'd4'], match\n"
        "    __import__('time').sleep(0.002)\n"
        "    print(match['legal_moves'][0], flush=True)\n";
    try_out(cup, "filename=bot.py", source, "ready");
}

SERVER_TEST(host_trials, name_the_other_protocol) {
    Tournament cup = hosted_cup(server, "'clock': {'per_move_ms': 20000}");
    Reply *version = try_out(cup, "filename=bot.py", "int(input().split()[0])\n", "failed");
    expect_mention(expect_mention(version, "log", "again with protocol=codingame"), "log",
                   "ValueError");
    version = try_out(cup, "filename=bot.py&protocol=codingame", pupil_source("none"), "failed");
    expect_mention(version, "log", "again with protocol=json");
    try_out(cup, "filename=bot.py&protocol=codingame", FIRST_OFFERED, "ready");
}

SERVER_TEST(host_trials, explain_an_opening_to_a_program_that_keeps_its_own_board) {
    Tournament cup =
        hosted_cup(server, "'clock': {'per_move_ms': 20000}, 'openings': [['e5', 'd4']]");
    Reply *version = try_out(cup, "filename=bot.py&protocol=codingame",
                             "input()\nprint(0, 0)\ninput()\n", "failed");
    expect_mention(version, "log", "It keeps its own board");
    require(!strstr(reply_text(version, "log"), "end of its standard error"),
            "it wrote nothing:\n%s", reply_describe(version));
}

SERVER_TEST(host_trials, advise_on_a_first_move_that_never_comes) {
    Tournament cup = hosted_cup(server, "'clock': {'per_move_ms': 200}, 'first_move_ms': null");
    Reply *version = try_out(cup, "filename=bot.py",
                             "import os, time\nos.write(1, b'e5')\ntime.sleep(30)\n", "failed");
    expect_mention(version, "log", "Its first move had 200 ms");
    expect_mention(version, "log", "End each move with a newline, and flush");
}

SERVER_TEST(host_trials, keep_the_verdict_however_much_a_program_writes) {
    Tournament cup = hosted_cup(server, "'clock': {'per_move_ms': 20000}");
    const char *source = "import sys\nsys.stderr.buffer.write(b'\\0\\xff' + 'é\\1'.encode() * "
                         "50000 + b'\\0\\xffthe end')\nsys.stderr.flush()\nprint('thinking...')\n";
    Reply *version = try_out(cup, "filename=bot.py", source, "failed");
    expect_mention(version, "log", "Print only moves on standard output");
    expect_mention(version, "log", "the end");
    size_t size = strlen(reply_text(version, "log"));
    require(size > 60000 && size <= 65536, "the log has %zu bytes", size);
}

SERVER_TEST(host_trials, say_which_language_is_lacking) {
    Tournament cup = tournament_open(server, 1, HOSTED_AT_LEISURE);
    const char *languages = languages_file("'rust': {'find': ['false']}");
    Process *host = hosting_start(cup.organiser, WORDS("--languages", languages));
    require(hosting_can_build(host, "python") && !hosting_can_build(host, "rust"),
            "it claims the wrong languages");
    Reply *version = try_out(cup, "filename=bot.rs", "fn main() {}\n", "failed");
    expect_mention(version, "log", "rust");
    expect_part(process_await_line(host, "trial "), "this host lacks rust");
    expect_mention(try_out(cup, "filename=essay.docx", "Dear teacher\n", "failed"), "log", ".py");
}
