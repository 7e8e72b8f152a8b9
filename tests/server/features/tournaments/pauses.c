/* A pause of the arena or the bot is charged to no player. */
#include <signal.h>

#include "tests/server/programs/bot_fixture.h"
#include "tests/support/tables.h"

enum { TURN_S = 2, PAUSE_MS = 1000 * TURN_S + 300 };

/* It begins once the file `go` is there, which the tests make during the pause. */
#define AWAIT_GO "echo $$ >>pids; until [ -e go ] || [ ! -e pids ]; do sleep 0.02; done; "

/* Stops these processes, or groups if negative, for longer than a turn. */
static void pause_all(const pid_t pids[], int count) {
    for (int i = 0; i < count; i++)
        cr_assert_eq(kill(pids[i], SIGSTOP), 0);
    file_write(text("%s/go", scratch_directory()), "");
    sleep_ms(PAUSE_MS);
    for (int i = 0; i < count; i++)
        kill(pids[i], SIGCONT);
}

static Process *start_arena(const char *player) {
    return morpion("arena", "--games", "2", "--jobs", "2", "--opening", "0", "--json", "--clock",
                   text("per_move_ms=%d", 1000 * TURN_S), player, "random");
}

static void expect_forfeits(Process *arena, int first, int second) {
    Reply *results = expect_json(ndjson_records(expect_exit(arena, 0)->out), 200,
                                 "{'items.0.games': 2, 'items.0.players.0.forfeits': %d, "
                                 "'items.0.players.1.forfeits': %d}",
                                 first, second);
    if (!first)
        cr_assert_lt(reply_real(results, "items.0.players.0.longest_ms"), 1000 * TURN_S);
}

PROCESS_TEST(pauses, in_the_arena_only_a_program_that_is_really_late_loses) {
    const char *good = "json:" AWAIT_GO "exec " SCRIPTED " json good";
    file_write(text("%s/pids", scratch_directory()), "");
    Process *with_programs = start_arena(good);
    program_pid(1);
    Process *alone = start_arena(good), *late = start_arena("json:" AWAIT_GO "exec sleep 100");
    program_pid(5);
    const pid_t paused[] = {with_programs->pid, -program_pid(0), -program_pid(1), alone->pid,
                            late->pid};
    pause_all(paused, COUNT_OF(paused));
    expect_forfeits(with_programs, 0, 0);
    expect_forfeits(alone, 0, 0);
    expect_forfeits(late, 2, 0);
}

PROCESS_TEST(pauses, a_search_does_not_lose_on_time) {
    file_write(text("%s/pids", scratch_directory()), "");
    /* The search has the first move of one game, and the other's program shows when that is. */
    Process *arena =
        morpion("arena", "--games", "2", "--jobs", "2", "--opening", "0", "--json", "--clock",
                text("per_move_ms=%d", 1000 * TURN_S), "search:500", "json:echo $$ >>pids; exit 1");
    program_pid(0);
    pause_all(&arena->pid, 1);
    expect_forfeits(arena, 0, 2);
}

SERVER_TEST(pauses, the_bot_does_not_resign_an_untimed_match) {
    Table table = table_new(server);
    const char *program = AWAIT_GO "exec " SCRIPTED " codingame good";
    table.bot =
        bot_start(table.robot, "--untimed-turn-s", text("%d", TURN_S), "--", "sh", "-c", program);
    const char *id = table_invite(&table, "'side': 'o'");
    const pid_t paused[] = {table.bot->pid, -program_pid(0)};
    pause_all(paused, COUNT_OF(paused));
    expect_json(table_await_ada(&table, id), 200, "{'status': 'active', 'ply': 1}");
    table_stop_bot(&table, SIGTERM);
}
