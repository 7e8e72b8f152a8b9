/* What the arena and the bot keep from their programs, and that none of those outlives them. */
#include <signal.h>
#include <stdio.h>

#include "tests/server/programs/bot_fixture.h"

#define SECRETS                                                                                    \
    "MORPION_ADMIN_TOKEN=hush", "MORPION_DB=hush.db", "PGPASSWORD=hush", "PGPASSFILE=hush",        \
        "POSTGRES_PASSWORD=hush", "DATABASE_URL=postgres://ada:hush@db/site"
#define HARMLESS "PGN_FOLDER=not a PASSWORD"

enum { PATIENCE_MS = 20000, FAMILY_SIZE = 5 };

/* It reads nothing, and takes no notice of signals. Its children are one in its group, one whose
 * parent has ended, one in a group of its own, and one in a session of its own. */
static const char FAMILY[] = "trap '' HUP INT TERM\n"
                             "idle='echo $$ >>pids; exec sleep 100'\n"
                             "sh -c \"$idle\" &\n"
                             "(sh -c \"$idle\" &)\n"
                             "timeout 100 sh -c \"$idle\" &\n"
                             "setsid sh -c \"$idle\" &\n"
                             "echo $$ >>pids; wait";

/* A process that is nobody's child may linger as a zombie. */
static bool is_running(pid_t pid) {
    FILE *file = fopen(text("/proc/%d/stat", (int)pid), "re");
    char state = 'Z';
    if (file && fscanf(file, "%*d (%*[^)]) %c", &state) != 1)
        state = 'Z';
    if (file)
        fclose(file);
    return state != 'Z';
}

static void expect_none_left(void) {
    long start_ms = now_ms();
    for (int i = 0; i < programs_started(); i++)
        for (pid_t pid = program_pid(i); is_running(pid); sleep_ms(5))
            require(now_ms() - start_ms < PATIENCE_MS, "process %d is left", (int)pid);
}

/* With its whole process group, as a shell or `timeout` does it. */
static void kill_and_expect_none_left(Process *process, int programs) {
    program_pid(programs * FAMILY_SIZE - 1);
    kill(-process->pid, SIGKILL);
    expect_exit(process, 128 + SIGKILL);
    expect_none_left();
}

static Process *start_arena_of_families(void) {
    file_write(text("%s/pids", scratch_directory()), "");
    const char *player = text("json:%s", FAMILY);
    return morpion("arena", "--jobs", "2", "--clock", "per_move_ms=100000", player, player);
}

PROCESS_TEST(program_bounds, a_killed_arena_leaves_no_process) {
    kill_and_expect_none_left(start_arena_of_families(), 2);
}

PROCESS_TEST(program_bounds, a_stopped_arena_leaves_none_that_has_left_its_group) {
    Process *arena = start_arena_of_families();
    program_pid(2 * FAMILY_SIZE - 1);
    kill(arena->pid, SIGTERM);
    expect_exit(arena, 130);
    expect_none_left();
}

SERVER_TEST(program_bounds, a_killed_bot_leaves_no_process) {
    Table table = table_new(server);
    table_invite(&table, "'side': 'o'");
    kill_and_expect_none_left(bot_start(table.robot, "--", "sh", "-c", FAMILY), 1);
    kill_and_expect_none_left(
        bot_start(table.robot, "--wrap", "timeout 100", "--", "sh", "-c", FAMILY), 2);
}

static void expect_no_secret(void) {
    const char *seen = file_read(text("%s/environment", scratch_directory())).data;
    const char *const secrets[] = {SECRETS};
    for (int i = 0; i < COUNT_OF(secrets); i++)
        require(!strstr(seen, secrets[i]), "the program has %s", secrets[i]);
    require(strstr(seen, HARMLESS), "the program lacks " HARMLESS);
}

PROCESS_TEST(program_bounds, the_arena_passes_on_no_secret) {
    const char *player = "json:env >environment; exec " SCRIPTED " json good";
    expect_exit(process_start(WORDS(morpion_binary, "arena", "--games", "2", player, "random"),
                              WORDS(SECRETS, HARMLESS)),
                0);
    expect_no_secret();
}

SERVER_TEST(program_bounds, the_bot_passes_on_no_secret) {
    Table table = table_new(server);
    const char *program = "env >environment; exec " SCRIPTED " codingame good";
    table.bot = process_start(WORDS(morpion_binary, "bot", "--server", server->address, "--token",
                                    table.robot.token, "--", "sh", "-c", program),
                              WORDS(SECRETS, HARMLESS));
    table_await_ada(&table, table_invite(&table, "'side': 'o'"));
    table_stop_bot(&table, SIGTERM);
    expect_no_secret();
}
