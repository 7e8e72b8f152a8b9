/* Cores, stopping, and what a program is charged. All of it happens on one core. */
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#include "common/now.h"
#include "server/programs/bout.h"
#include "tests/arena/sandboxed.h"

/* It works for 40 ms of the processor's time in each turn but the first. */
#define WORKER                                                                                     \
    "input(); say('ready')\n"                                                                      \
    "while input():\n"                                                                             \
    "  end = time.process_time() + 0.04\n"                                                         \
    "  while time.process_time() < end: pass\n"                                                    \
    "  say('done')"

TestSuite(sandbox_time, .init = sandboxed_begin_on_one_core, .fini = sandboxed_end, .timeout = 120);

static void start_ready(Program *program, const char *source) {
    start(program, python(source));
    cr_assert_eq(turn(program, 20000), PROGRAM_OK, "%s", program->error);
}

static long charge_of_turn(Program *program, int timeout_ms, ProgramStatus expected) {
    int64_t before_us = program_charged_us(program);
    cr_expect_eq(turn(program, timeout_ms), expected, "%s", program->error);
    return (program_charged_us(program) - before_us) / 1000;
}

Test(sandbox_time, sleeping_and_spinning_are_charged) {
    Program program;
    start(&program, shell("exec sleep 9"));
    cr_expect_geq(charge_of_turn(&program, 60, PROGRAM_TIMED_OUT), 60);
    program_stop(&program);
    start(&program, python("while time.process_time() < 5: pass"));
    long charged_ms = charge_of_turn(&program, 60, PROGRAM_TIMED_OUT);
    cr_expect(charged_ms >= 60 && charged_ms < 1000, "%ld", charged_ms);
    program_stop(&program);
}

/* Its parent then waits as if for a disk, which must not pass for waiting for the core. */
Test(sandbox_time, hanging_in_a_spawn_is_charged) {
    Program program;
    start(&program, python("os.mkfifo('/tmp/never')\n"
                           "os.posix_spawn('/bin/true', ['true'], {}, file_actions=[\n"
                           "  (os.POSIX_SPAWN_OPEN, 5, '/tmp/never', os.O_RDONLY, 0)])"));
    cr_expect_eq(turn(&program, 200), PROGRAM_TIMED_OUT, "%s", program.error);
    program_stop(&program);
}

Test(sandbox_time, others_on_its_core_are_not_charged) {
    Program worker, hogs[3];
    start_ready(&worker, WORKER);
    Launch hog = shell("exec timeout 9 sh -c 'while :; do :; done'");
    hog.shares_cores = true;
    cr_assert_eq(program_begin_turn(&worker, -1), PROGRAM_OK);
    for (int i = 0; i < 3; i++) {
        start(&hogs[i], hog);
        cr_assert_eq(program_await_line(&hogs[i], 9000, eventfd(1, 0)), PROGRAM_WOKEN);
    }
    int64_t began_ms = now_steady_ms();
    long charged_ms = charge_of_turn(&worker, 20000, PROGRAM_OK);
    long passed_ms = now_steady_ms() - began_ms;
    cr_expect(charged_ms >= 39 && charged_ms < passed_ms * 2 / 3, "%ld of %ld ms", charged_ms,
              passed_ms);
    for (int i = 0; i < 3; i++)
        program_stop(&hogs[i]);
    program_stop(&worker);
}

Test(sandbox_time, our_own_slowness_is_not_charged) {
    Program program;
    start_ready(&program, WORKER);
    int64_t before_us = program_charged_us(&program);
    program_tell(&program, "go\n", 3);
    cr_assert_eq(program_await_line(&program, 250, eventfd(1, 0)), PROGRAM_WOKEN);
    poll(NULL, 0, 400);
    cr_expect_eq(program_await_line(&program, 250, -1), PROGRAM_OK);
    cr_expect_lt(program_charged_us(&program) - before_us, 250000);
    cr_expect_eq(program_end_turn(&program), PROGRAM_OK);
    cr_expect_geq(charge_of_turn(&program, 20000, PROGRAM_OK), 39); /* and no order is left over */
    program_stop(&program);
}

Test(sandbox_time, work_in_processes_that_nobody_waits_for_is_charged) {
    Program program;
    start_ready(&program, "import _signal; _signal.signal(_signal.SIGCHLD, _signal.SIG_IGN)\n"
                          "input(); say('ready'); input()\n"
                          "for _ in range(30):\n"
                          "  done, working = os.pipe()\n"
                          "  if os.fork() == 0:\n"
                          "    while time.process_time() < 0.002: pass\n"
                          "    os._exit(0)\n"
                          "  os.close(working); os.read(done, 1)\n"
                          "say('done')");
    cr_expect_geq(charge_of_turn(&program, 20000, PROGRAM_OK), 50);
    program_stop(&program);
}

/* The child notes the longest time for which it stood still. */
Test(sandbox_time, the_whole_family_stands_still_between_turns) {
    Program program;
    start_ready(&program, "input()\n"
                          "if os.fork(): time.sleep(9); os._exit(0)\n"
                          "os.setsid(); last = time.time(); say('ready')\n"
                          "for _ in range(2000):\n"
                          "  os.kill(-1, 18); os.kill(os.getpid(), 18)\n"
                          "  if time.time() - last > 0.19: say('stood still')\n"
                          "  last = time.time(); time.sleep(0.001)");
    poll(NULL, 0, 200);
    cr_expect_eq(turn(&program, 100), PROGRAM_OK);
    program_stop(&program);
}

Test(sandbox_time, it_cannot_arrange_to_be_woken) {
    cr_expect_str_eq(
        answer_of(python("import ctypes, fcntl; c = ctypes.CDLL(None)\n"
                         "timer = c.timer_create(1, None, ctypes.byref(ctypes.c_void_p()))\n"
                         "say(timer, c.fcntl(0, fcntl.F_SETSIG, 18), c.prctl(1, 18))")),
        "-1 -1 -1");
    Program program;
    start(&program, python("child = os.fork()\n"
                           "if child == 0: os.kill(os.getpid(), 19); say('woken'); os._exit(0)\n"
                           "os.waitpid(child, os.WUNTRACED); os.kill(child, 18)\n"
                           "time.sleep(0.05); say('still')"));
    cr_expect(turn(&program, 20000) == PROGRAM_OK && !strcmp(program.line, "still"));
    program_stop(&program);
}

static atomic_int served;

static void *wait_for_core(void *program) {
    program_begin_turn(program, -1);
    served++;
    program_end_turn(program);
    return NULL;
}

Test(sandbox_time, a_core_has_one_holder_and_is_waited_for) {
    cr_assert_eq(sandbox_cores(), 1);
    Program holder, waiter;
    start(&holder, shell("exec cat"));
    start(&waiter, shell("exec cat"));
    cr_assert_eq(program_begin_turn(&holder, -1), PROGRAM_OK);
    cr_expect_eq(program_begin_turn(&waiter, eventfd(1, 0)), PROGRAM_WOKEN);
    pthread_t thread;
    pthread_create(&thread, NULL, wait_for_core, &waiter);
    poll(NULL, 0, 50);
    cr_expect_eq(served, 0);
    program_stop(&holder);
    pthread_join(thread, NULL);
    cr_expect_eq(served, 1);
    cr_expect_eq(program_charged_us(&waiter), 0);
    program_stop(&waiter);
}

/* The host here is a child of the test. All in the sandbox hold its input open. */
Test(sandbox_time, nothing_outlives_a_host_that_is_killed) {
    int news[2];
    cr_assert_eq(pipe(news), 0);
    pid_t host = fork();
    if (!host) {
        Program program;
        Launch launch = shell("setsid sleep 30 <&0 & echo ready; sleep 30");
        bool is_stopped = program_launch(&program, &launch) == PROGRAM_OK &&
                          program_await_line(&program, 20000, -1) == PROGRAM_OK;
        dprintf(news[1], "/proc/%d/fd/%d", getpid(), is_stopped ? program.input[1] : -1);
        sleep(30);
        _exit(0);
    }
    char path[64] = "";
    cr_assert_gt(read(news[0], path, sizeof path - 1), 0);
    FILE *input = fopen(path, "we");
    kill(host, SIGKILL);
    waitpid(host, NULL, 0);
    cr_assert(input);
    struct pollfd no_reader = {fileno(input)};
    cr_expect(poll(&no_reader, 1, 20000) == 1 && no_reader.revents & POLLERR);
    fclose(input);
}

/* Whole games */

#define FIRST_OFFERED                                                                              \
    "while read last && read count && read move; do"                                               \
    "  while [ $((count -= 1)) -gt 0 ]; do read other; done; echo chose $move >&2; echo $move;"    \
    "done"

static void count_move(void *count, const Bout *bout, const char *move, int64_t think_ms) {
    cr_expect_eq(++*(int *)count, bout->record.match.ply);
    cr_expect(strlen(move) == 2 && think_ms >= 0);
}

static Bout *play(Launch x, Launch o, int64_t first_move_ms, int cancel) {
    static Player players[2];
    players[0] = (Player){0, PLAYER_PROGRAM, .name = "ada", .launch = &x};
    players[1] = (Player){1, PLAYER_PROGRAM, .name = "bob", .launch = &o};
    MatchSettings settings = {game_at(0), .clock = {.per_move_ms = 20000}};
    Bout *bout = bout_new(&settings, "", &players[0], &players[1], 1);
    bout_identify(bout, &(BoutIdentity){"m", NULL, {"a", "b"}, .first_move_ms = first_move_ms});
    int count = 0;
    bout->on_move = count_move;
    bout->context = &count;
    bout->cancel = cancel;
    bout_play(bout, (Engine *[2]){0});
    cr_expect_eq(count, bout->record.match.ply);
    return bout;
}

Test(sandbox_time, a_game_is_played_out_and_leaves_logs) {
    Bout *bout = play(shell(FIRST_OFFERED), shell(FIRST_OFFERED), 0, -1);
    cr_expect(bout->ending == BOUT_PLAYED_OUT && bout->record.match.ply > 16, "%s", bout->failure);
    expect_has(bout->logs[SIDE_X], "chose 0 0\n");
    cr_expect_not(strstr(bout->logs[SIDE_X], "morpion") || strstr(bout->logs[SIDE_O], "morpion"));
    bout_free(bout);
}

Test(sandbox_time, a_late_first_move_loses_on_time_and_the_log_says_so) {
    Bout *bout = play(shell("echo thinking >&2; exec sleep 9"), shell(FIRST_OFFERED), 50, -1);
    cr_expect_eq(bout->ending, BOUT_TIMED_OUT);
    cr_expect_eq(bout->record.match.winner, SIDE_O);
    cr_expect_str_eq(bout->record.match.reason, MATCH_BY_TIMEOUT);
    expect_has(bout->logs[SIDE_X], "thinking\n[morpion] The program lost on time at ply 0");
    cr_expect_str_empty(bout->logs[SIDE_O]);
    bout_free(bout);
}

Test(sandbox_time, a_crash_loses_but_trouble_and_cancelling_decide_nothing) {
    Bout *bout = play(shell(FIRST_OFFERED), shell("exit 5"), 0, -1);
    cr_expect(bout->ending == BOUT_RESIGNED && bout->record.resign_cause == CAUSE_CRASH);
    cr_expect_str_eq(bout->logs[SIDE_O],
                     "[morpion] The program crashed: it exited with status 5\n");
    bout_free(bout);
    Launch homeless = shell(FIRST_OFFERED);
    homeless.folder = "/no/such/folder";
    bout = play(shell(FIRST_OFFERED), homeless, 0, -1);
    cr_expect(bout->ending == BOUT_TROUBLE && !match_is_over(&bout->record.match));
    bout_free(bout);
    bout = play(shell(FIRST_OFFERED), shell(FIRST_OFFERED), 0, eventfd(1, 0));
    cr_expect(bout->ending == BOUT_CANCELLED && !match_is_over(&bout->record.match));
    bout_free(bout);
}
