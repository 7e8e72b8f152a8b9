/* `morpion lab`. */
#include <signal.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tables.h"

static Reply *results_of(Process *lab) {
    return ndjson_records(expect_exit(lab, 0)->out);
}

#define study(...) results_of(morpion("lab", "--json", __VA_ARGS__))

PROCESS_TEST(lab, the_seed_decides_every_figure_whatever_the_jobs) {
    const char *const games[] = {"tempest", "ultimate"};
    for (int i = 0; i < COUNT_OF(games); i++) {
#define SMALL "--game", games[i], "--level", "4", "--games", "12", "--layouts", i ? "0" : "4"
        Reply *alone = study(SMALL, "--jobs", "1");
        expect_same(study(SMALL, "--jobs", "3"), alone, "");
        cr_assert_str_neq(reply_dump(study(SMALL, "--seed", "2"), "items.0.variants"),
                          reply_dump(alone, "items.0.variants"));
    }
}

PROCESS_TEST(lab, more_points_make_longer_games_and_it_says_so) {
    Reply *results =
        study("--vary", "points=3,9", "--level", "2", "--games", "80", "--layouts", "0");
    expect_json(results, 200,
                "{'items.0.variants.#': 2, 'items.0.variants.0.options.points': 3, "
                "'items.0.variants.1.name': 'printed game', 'items.0.variants.1.games': 80}");
    cr_assert_lt(2 * reply_real(results, "items.0.variants.0.median_plies"),
                 reply_real(results, "items.0.variants.1.median_plies"));
    cr_assert_gt(reply_real(results, "items.0.variants.1.stronger_score"), 0.7);
    cr_assert_gt(reply_real(results, "items.0.variants.1.x_margin"), 0.08);
    expect_part(reply_dump(results, "items.0.findings"), "games are shorter");
}

PROCESS_TEST(lab, a_blank_ellipsis_gives_no_point_to_the_other_side) {
    Reply *results = study("--blank-each", "--level", "1", "--games", "20", "--layouts", "0");
    expect_json(results, 200,
                "{'items.0.variants.#': 10, 'items.0.variants.0.options.effects': {}, "
                "'items.0.variants.9.options.effects': {'ellipsis': 'blank'}}");
    cr_assert_gt(reply_real(results, "items.0.variants.0.tiles.ellipsis.conceded"), 0.7);
    cr_assert_lt(reply_real(results, "items.0.variants.9.tiles.ellipsis.conceded"), 0.4);
}

SERVER_TEST(lab, a_loop_is_named_and_its_example_replays_to_the_limit) {
    Reply *results = study("--options", "max_plies=150 effects.mirror=gravity effects.veil=gravity",
                           "--level", "5", "--games", "24", "--layouts", "0");
    expect_mention(results, "items.0.variants.0.loops.0.name", "gravity");
    expect_part(reply_dump(results, "items.0.findings"), "play can stall");
    const char *example = "items.0.variants.0.loops.0.example";
    expect_json(post(anonymous(server), "/v1/games/tempest/replay", "{'options': %s, 'moves': %s}",
                     reply_dump(results, text("%s.options", example)),
                     reply_dump(results, text("%s.moves", example))),
                200, "{'ply': 150, 'result.reason': 'move_limit'}");
}

PROCESS_TEST(lab, a_game_that_it_has_never_heard_of_is_studied_too) {
    const char *next = text("%s_next", morpion_binary);
    Process *lab = process_start(
        WORDS(next, "lab", "--game", "novel", "--level", "2", "--games", "10", "--json"),
        WORDS("NOVELTY=game"));
    expect_json(results_of(lab), 200,
                "{'items.0.game': 'novel', 'items.0.variants.0.distinct_games': 10}");
}

PROCESS_TEST(lab, bad_flags_name_their_cause) {
    const char *const cases[][3] = {
        {"--vary", "points", "as points=5,7,9"},
        {"--vary", "points= max_plies=20", "as points=5,7,9"},
        {"--vary", "points=5 max_plies=20;points=7", "\"points\" twice"},
        {"--vary", "points=5,31", "from 1 to 30"},
        {"--vary", "point=5", "\"points\"?"},
        {"--vary", "effects.veil=blanc", "\"blank\"?"},
        {"--level", "9", "from 1 to 8"},
        {"--html", "missing/report.html", "cannot write missing/report.html"},
        {"--site", "javascript:1", "a server's address"},
        {"--blank-each", "--game=ultimate", "nothing that can be blank"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_part(expect_exit(morpion("lab", cases[i][0], cases[i][1]), 2)->err, cases[i][2]);
}

PROCESS_TEST(lab, an_interruption_leaves_the_earlier_report_alone) {
    const char *report = scratch_path("report.html");
    file_write(report, "earlier");
    Process *lab =
        process_start(WORDS("sh", "-c", "exec \"$@\" 2>&1", "sh", morpion_binary, "lab", "--level",
                            "3", "--games", "1000000", "--jobs", "1", "--html", report),
                      NULL);
    process_await_line(lab, "game ");
    kill(lab->pid, SIGINT);
    expect_part(expect_exit(lab, 130)->out, "stopped before any variant");
    cr_assert_str_eq(file_read(report).data, "earlier");
}
