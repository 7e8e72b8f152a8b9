/* Each bound of the sandbox, met by a program that also bounds itself. */
#include <stdlib.h>

#include "api/unicode.h"
#include "tests/arena/sandboxed.h"

#define MEMORY "memory: its limit is 48 MB"
#define PROCESSES "limit of 8 processes"
#define FILES "limit of 16 MB of temporary files"

TestSuite(sandbox_bounds, .init = sandboxed_begin, .fini = sandboxed_end, .timeout = 120);

Test(sandbox_bounds, a_crash_keeps_its_status_or_signal) {
    cr_expect_str_eq(crash_of(shell("exit 139")), "crashed: it exited with status 139");
    cr_expect_str_eq(crash_of(shell("sleep 9 & kill -SEGV $$")),
                     "crashed: it was killed by signal 11 (SIGSEGV)");
    cr_expect_str_eq(crash_of(shell("kill -KILL 1; exit 0")), "crashed: it exited with status 0");
    Launch missing = shell("");
    missing.words = (char *[]){"./absent", "", "", NULL};
    expect_has(crash_of(missing), "status 127");
}

Test(sandbox_bounds, an_answer_counts_though_the_program_then_ends) {
    Program program;
    start(&program, shell("echo; echo one; echo two; exit 4"));
    cr_expect(turn(&program, 5000) == PROGRAM_OK && !strcmp(program.line, "one"));
    cr_expect(turn(&program, 5000) == PROGRAM_OK && !strcmp(program.line, "two"));
    cr_expect_eq(turn(&program, 5000), PROGRAM_CRASHED);
    expect_has(program.error, "status 4");
    program_stop(&program);
}

Test(sandbox_bounds, memory_is_that_of_the_whole_family) {
    expect_has(crash_of(python("kept = b'x' * (60 << 20); say('fed'); time.sleep(9)")), MEMORY);
    expect_has(crash_of(python("for _ in range(3):\n"
                               "  if os.fork() == 0: kept = b'x' * (20 << 20); break\n"
                               "time.sleep(9)")),
               MEMORY);
    expect_has(crash_of(python("open('/tmp/file', 'wb').write(b'x' * (14 << 20))\n"
                               "kept = b'x' * (36 << 20); say('fed'); time.sleep(9)")),
               MEMORY);
}

Test(sandbox_bounds, sockets_count_as_memory) {
    expect_has(crash_of(python(
                   "import _socket\n"
                   "kept = [_socket.socketpair() for _ in range(100)]; say('fed'); time.sleep(9)")),
               MEMORY);
}

Test(sandbox_bounds, memory_that_is_shared_or_untouched_is_not_held_against_it) {
    cr_expect_str_eq(answer_of(python("kept, untouched = b'x' * (30 << 20), bytes(300 << 20)\n"
                                      "for _ in range(3):\n"
                                      "  if os.fork() == 0: time.sleep(9); os._exit(0)\n"
                                      "say('fine')")),
                     "fine");
}

Test(sandbox_bounds, memory_that_is_refused_names_the_limit) {
    expect_has(crash_of(python("bytes(1 << 60)")), MEMORY ", and it exited with status 1");
    expect_has(crash_of(python("os.memfd_create('hoard')")), MEMORY);
    expect_has(crash_of(python("import mmap; mmap.mmap(-1, 4096)")), "limit of 48 MB of memory");
    expect_has(crash_of(python("import mmap; mmap.mmap(os.open('/dev/zero', os.O_RDWR), 4096)")),
               "status 1");
}

Test(sandbox_bounds, processes_and_threads) {
    cr_expect_str_eq(answer_of(shell("for i in 2 3 4 5 6 7 8; do sleep 9 & done; echo eight")),
                     "eight");
    expect_has(crash_of(python("try:\n"
                               "  for _ in range(30):\n"
                               "    if os.fork() == 0: time.sleep(9); os._exit(0)\n"
                               "except OSError: say('refused')")),
               PROCESSES);
    expect_has(crash_of(python("for _ in range(30): _thread.start_new_thread(time.sleep, (9,))")),
               PROCESSES);
}

Test(sandbox_bounds, the_kernel_refuses_processes_between_looks_and_to_root_too) {
    Program program;
    start(&program, shell("for i in $(seq 30); do sleep 9 & printf x >&2; done"));
    cr_expect_eq(turn(&program, 20000), PROGRAM_CRASHED);
    char *log = program_stop_with_log(&program, NULL);
    cr_expect_leq(strspn(log, "x"), 8);
    free(log);
}

Test(sandbox_bounds, the_processes_of_one_program_are_not_anothers) {
    Program programs[2];
    for (int i = 0; i < 2; i++) {
        start(&programs[i], shell("for i in 2 3 4 5 6 7 8; do sleep 9 & done; echo eight; wait"));
        cr_expect_eq(turn(&programs[i], 20000), PROGRAM_OK, "%s", programs[i].error);
    }
    program_stop(&programs[0]);
    program_stop(&programs[1]);
}

Test(sandbox_bounds, temporary_files) {
    expect_has(crash_of(shell("head -c 40000000 /dev/zero >/tmp/file; echo full")), FILES);
    expect_has(crash_of(shell("head -c 40000000 /dev/zero >/dev/shm/file; echo full")), FILES);
    Launch empty_files = shell("cd /tmp; seq 2000 | xargs touch; echo full");
    empty_files.bounds.files_mb = 1;
    expect_has(crash_of(empty_files), "limit of 1 MB of temporary files");
}

Test(sandbox_bounds, the_log_is_the_end_of_a_flood_as_text) {
    Program program;
    start(&program, shell("{ yes é | head -c 9000000; printf 'a\\0b\\377c'; } >&2; echo done"));
    cr_expect_eq(turn(&program, 20000), PROGRAM_OK);
    char *log = program_stop_with_log(&program, "It lost.");
    cr_assert_eq(strlen(log), SANDBOX_LOG_SIZE);
    cr_expect_eq(unicode_valid_size(log, SANDBOX_LOG_SIZE), SANDBOX_LOG_SIZE);
    const char *end = "é\na?b?c\n[morpion] It lost.\n";
    cr_expect_str_eq(log + SANDBOX_LOG_SIZE - strlen(end), end);
    free(log);
}

Test(sandbox_bounds, output_without_end_or_none_at_all) {
    Program program;
    start(&program, shell("exec head -c 900000000 /dev/zero"));
    cr_expect_eq(turn(&program, 20), PROGRAM_TIMED_OUT);
    program_stop(&program);
    start(&program, shell("exec sleep 9 >&-"));
    cr_expect_eq(turn(&program, 200), PROGRAM_DEAF_OR_MUTE);
    program_stop(&program);
}
