/* What the commands write: a failure is told, and a run that is refused destroys nothing. */
#include <signal.h>
#include <unistd.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tables.h"

/* In `script`, "$@" is the morpion command. */
#define morpion_in_shell(script, ...)                                                              \
    process_start(WORDS("sh", "-c", script, "sh", morpion_binary, __VA_ARGS__), NULL)
#define TO_A_FULL_DISK "exec \"$@\" >/dev/full"

static void expect_games(const char *path, int count) {
    expect_json(ndjson_records(file_read(path).data), 200, "{'items.#': %d}", count);
}

PROCESS_TEST(outputs, a_mistyped_player_leaves_the_arenas_file_as_it_was) {
    const char *earlier = scratch_path("earlier"), *absent = scratch_path("absent");
    const char *content = text_repeat("an earlier game\n", 10000);
    file_write(earlier, content);
    expect_exit(morpion("arena", "--out", earlier, "json:./mistyped", "random"), 1);
    /* The others have played each other by the time that its turn comes. */
    expect_exit(morpion("arena", "--out", earlier, "random", "level:1", "json:./mistyped"), 1);
    expect_part(
        expect_exit(morpion("arena", "--out", earlier, "json:python3 mistyped.py", "random"), 1)
            ->err,
        "has not made a move");
    require(!strcmp(file_read(earlier).data, content), "the earlier games are gone");
    expect_exit(morpion("arena", "--out", absent, "json:./mistyped", "random"), 1);
    cr_assert(!file_exists(absent));

    expect_exit(morpion("arena", "--out", earlier, "--games", "4", "random", "level:1", "level:2"),
                0);
    expect_games(earlier, 12);
    expect_exit(morpion("arena", "--out", absent, "--games", "4", "json:exit 2", "random"), 0);
    expect_games(absent, 4);
}

PROCESS_TEST(outputs, an_interrupted_arena_writes_the_games_that_it_has_counted) {
    const char *out = scratch_path("out");
    file_write(text("%s/pids", scratch_directory()), "");
    Process *arena = morpion("arena", "--out", out, "--clock", "per_move_ms=100000", "random",
                             "level:1", "json:echo $$ >>pids; exec sleep 100");
    program_pid(0);
    kill(arena->pid, SIGINT);
    expect_exit(arena, 130);
    expect_games(out, 2);
}

PROCESS_TEST(outputs, a_file_that_cannot_be_written_is_named) {
    const char *const cases[][2] = {{"arena", "--out"}, {"lab", "--html"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *command = cases[i][0], *flag = cases[i][1];
#define SMALL_RUN "--games", "20", i ? "--level=1" : "random", i ? "--layouts=0" : "random"
        expect_part(expect_exit(morpion(command, flag, "absent/file", SMALL_RUN), 2)->err,
                    "cannot write absent/file: No such file");
        expect_part(expect_exit(morpion(command, flag, ".", SMALL_RUN), 2)->err, "Is a directory");
        expect_part(expect_exit(morpion(command, flag, "/dev/full", SMALL_RUN), 1)->err,
                    "No space left");
        Process *limited =
            morpion_in_shell("ulimit -f 8; exec \"$@\"", command, flag, "large", SMALL_RUN);
        expect_part(expect_exit(limited, 1)->err, "cannot write large: File too large");
    }
}

PROCESS_TEST(outputs, the_labs_report_goes_through_a_link_to_a_new_file) {
    const char *link = scratch_path("link.html"), *report = scratch_path("report.html");
    cr_assert_eq(symlink(report, link), 0);
    expect_exit(morpion("lab", "--html", link, "--games", "2", "--level=1", "--layouts=0"), 0);
    expect_part(file_read(report).data, "<html");
}

SERVER_TEST(outputs, every_command_fails_if_it_cannot_print) {
    Process *const commands[] = {
        morpion_in_shell(TO_A_FULL_DISK, "--help"),
        morpion_in_shell(TO_A_FULL_DISK, "--version"),
        morpion_in_shell(TO_A_FULL_DISK, "serve", "--help"),
        morpion_in_shell(TO_A_FULL_DISK, "arena", "--games", "2", "random", "random"),
        morpion_in_shell(TO_A_FULL_DISK, "arena", "--games", "2", "--json", "random", "random"),
        morpion_in_shell(TO_A_FULL_DISK, "lab", "--games", "2", "--level=1", "--layouts=0"),
        morpion_in_shell(TO_A_FULL_DISK, "verify", "--db", server->db),
    };
    for (int i = 0; i < COUNT_OF(commands); i++)
        expect_part(expect_exit(commands[i], 1)->err,
                    "cannot write to standard output: No space left");
}

PROCESS_TEST(outputs, no_file_takes_the_place_of_a_closed_standard_output) {
    const char *out = scratch_path("out");
    Process *arena = morpion_in_shell("exec \"$@\" >&-", "arena", "--games", "2", "--out", out,
                                      "random", ("json:" SCRIPTED " json good"));
    expect_part(expect_exit(arena, 1)->err, "cannot write to standard output");
    expect_games(out, 2);
}

static void expect_to_play_on(Table *table, const char *script, const char *log,
                              const char *complaint) {
    table->bot =
        morpion_in_shell(script, "bot", "--server", table->robot.server->address, "--token",
                         table->robot.token, "--log", log, "--", (SCRIPTED), "codingame", "good");
    table_play_out(table, table_invite(table, "'side': 'x'"));
    kill(table->bot->pid, SIGTERM);
    expect_part(expect_exit(table->bot, 1)->err, complaint);
    require(!strstr(strstr(table->bot->err, complaint) + 1, complaint), "it says so again:\n%s",
            table->bot->err);
}

SERVER_TEST(outputs, a_bot_that_cannot_write_says_so_once_plays_on_and_fails_at_the_end) {
    Table table = table_new(server);
    expect_to_play_on(&table, "exec \"$@\"", "/dev/full", "cannot write to --log: No space left");
    expect_to_play_on(&table, TO_A_FULL_DISK, "/dev/null",
                      "cannot write to standard output: No space left");
}
