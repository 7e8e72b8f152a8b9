/* The commands and queries of docs/histories.md, as they are printed. */
#include "tests/server/programs/pull_fixture.h"

#define GUIDE "docs/histories.md"

static const char *answer_of(const char *label) {
    Process *shell = process_start(WORDS("sqlite3", "history.db", docs_block(GUIDE, label)), NULL);
    return expect_exit(shell, 0)->out;
}

/* One move, and then `loser` resigns. Returns how long that move took. */
static int open_with(Match match, const char *move, Client loser) {
    match_play(match, move);
    expect_status(match_act(loser, match.id, "resign"), 200);
    return reply_number(get(loser, "%s", match_path(match.id, "moves")), "items.0.think_ms");
}

SERVER_TEST(pull_guide, leads_from_a_pull_to_three_answers) {
    Tournament cup = tournament_start(server, 2, "");
    Match corrected = tournament_win(cup, 1);
    Client ada = entrant(server, 1), bob = entrant(server, 2);
    Match slow = match_start(ada, bob, "'game': 'ultimate'");
    sleep_ms(30);
    int times_ms[] = {open_with(slow, "e5", bob),
                      open_with(match_start(ada, bob, "'game': 'ultimate'"), "e5", ada),
                      open_with(match_start(ada, bob, "'game': 'ultimate'"), "a1", bob)};
    docs_run_block(server, GUIDE, "pull");
    cr_assert_str_eq(answer_of("points"), "p1|4|3|3.0\np2|4|1|1.0\n");

    expect_status(post(cup.organiser, match_path(corrected.id, "correct"), "{'winner': null}"),
                  200);
    rename_player(ada, "ada");
    cr_assert_str_eq(docs_run_block(server, GUIDE, "pull"),
                     "history.db: 0 new, 4 changed, 0 undone; it holds 4 matches\n");
    cr_assert_str_eq(answer_of("points"), "ada|4|2|2.5\np2|4|1|1.5\n");
    cr_assert_str_eq(answer_of("first-moves"), "e5|2|50.0\na1|1|100.0\n");
    int total_ms = 0, longest_ms = 0;
    for (int i = 0; i < COUNT_OF(times_ms); i++) {
        total_ms += times_ms[i];
        longest_ms = times_ms[i] > longest_ms ? times_ms[i] : longest_ms;
    }
    cr_assert_str_eq(answer_of("thinking"),
                     text("ada|3|%d.0|%d\n", (total_ms + 1) / 3, longest_ms));
}

SERVER_TEST(pull_guide, follows_changes_with_curl) {
    Client ada = sign_up(server, "ada");
    short_matches(ada, sign_up(server, "bob"), 2);
    docs_run_block(server, GUIDE, "follow");
    rename_player(ada, "zed");
    docs_run_block(server, GUIDE, "follow");
    expect_json(ndjson_records(on_file("latest.ndjson", "cat \"$1\"")), 200,
                "{'items.#': 2, 'items.0.players.x': ['zed'], 'items.1.players.x': ['zed']}");
}
