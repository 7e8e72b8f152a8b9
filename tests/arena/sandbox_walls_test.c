/* What a program in the sandbox can see and do, and how a build fares there. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "tests/arena/sandboxed.h"

TestSuite(sandbox_walls, .init = sandboxed_begin, .fini = sandboxed_end, .timeout = 120);

Test(sandbox_walls, it_sees_its_own_folder_and_nothing_of_ours) {
    write_file("book", "opening\n");
    setenv("SOME_SETTING", "ours", 1);
    cr_expect_str_eq(answer_of(shell("cat book")), "opening");
    cr_expect_str_eq(answer_of(shell("echo $(ls -d /home /root /var /run /etc/passwd) none")),
                     "none");
    cr_expect_str_eq(answer_of(shell("echo $(id -u) $PWD ${SOME_SETTING-unset}")),
                     "65534 /program unset");
    cr_expect_str_eq(answer_of(shell("cd /proc; echo [0-9]*")), "1 2");
    cr_expect_str_eq(answer_of(shell("echo $(ls /proc/self/fd)")), "0 1 2 3"); /* 3 is ls's own */
    cr_expect_str_eq(answer_of(shell("ls /proc/1/fd || echo closed")), "closed");
    cr_expect_str_eq(answer_of(shell("grep CapEff /proc/self/status")), "CapEff: 0000000000000000");
    cr_expect_str_eq(answer_of(shell("echo $(sed -n 's/:.*//p' /proc/net/dev | grep -vw lo) none")),
                     "none");
    expect_has(answer_of(python("import _socket\n"
                                "try: _socket.socket()\n"
                                "except OSError as error: say(error)")),
               "not supported");
}

Test(sandbox_walls, it_writes_only_to_its_own_temporary_folder) {
    const char *script = "for place in . / /usr /dev /tmp /dev/shm; do"
                         "  test -e $place/mark || { touch $place/mark && made=\"$made $place\"; };"
                         "done; echo $made";
    cr_expect_str_eq(answer_of(shell(script)), "/tmp");
    cr_expect_str_eq(answer_of(shell(script)), "/tmp"); /* the last one's mark is gone */
}

Test(sandbox_walls, it_reads_further_paths_that_lie_in_a_private_folder) {
    cr_assert(mkdir(path_of("home"), 0700) == 0 && mkdir(path_of("home/tools"), 0755) == 0);
    write_file("home/tools/compiler", "found\n");
    char tools[512], variable[600];
    snprintf(tools, sizeof tools, "%s", path_of("home/tools"));
    snprintf(variable, sizeof variable, "TOOLS=%s", tools);
    Launch launch = shell("cat $TOOLS/compiler");
    launch.paths = (char *[]){tools, "/no/such/path", NULL};
    launch.variables = (char *[]){variable, NULL};
    cr_expect_str_eq(answer_of(launch), "found");
}

Test(sandbox_walls, it_may_open_its_streams_by_name) {
    cr_expect_str_eq(answer_of(shell("echo >/dev/stderr && head -n 1 /dev/stdin >/dev/stdout")),
                     "go");
}

Test(sandbox_walls, it_sees_one_core_and_stays_on_it) {
    cr_expect_str_eq(answer_of(python("os.sched_setaffinity(0, range(64))\n"
                                      "say(len(os.sched_getaffinity(0)), os.cpu_count())")),
                     "1 1");
}

Test(sandbox_walls, our_own_failure_is_not_the_programs) {
    Program program;
    Launch launch = shell("echo hello");
    launch.folder = "/no/such/folder";
    cr_expect_eq(program_launch(&program, &launch), PROGRAM_TROUBLE);
    expect_has(program.error, "/no/such/folder");

    /* Wherever the descriptors run out, it is trouble, and none is lost. */
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    int first_free = dup(0), failures = 0;
    close(first_free);
    launch = shell("echo hello");
    for (ProgramStatus status = PROGRAM_TROUBLE; status != PROGRAM_OK; failures++) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)(first_free + failures), usual.rlim_max});
        status = program_launch(&program, &launch);
        setrlimit(RLIMIT_NOFILE, &usual);
        cr_assert(status == PROGRAM_OK || (status == PROGRAM_TROUBLE && failures < 64));
    }
    cr_expect_eq(turn(&program, 5000), PROGRAM_OK, "%s", program.error);
    program_stop(&program);
    cr_expect_gt(failures, 1);
    cr_expect_eq(dup(0), first_free);
}

Test(sandbox_walls, the_check_says_what_to_install) {
    setenv("PATH", path_of(""), 1);
    char why[SANDBOX_WHY_SIZE];
    cr_assert_not(sandbox_check(why));
    expect_has(why, "Install bubblewrap");
}

static void expect_build(Launch launch, int timeout_ms, RunResult expected, const char *words) {
    Buffer log = {0};
    cr_expect_eq(sandbox_run(&launch, timeout_ms, -1, &log), expected, "%s", log.data);
    expect_has(log.data, words);
    buffer_free(&log);
}

Test(sandbox_walls, a_build_leaves_plain_files_that_then_play) {
    write_file("source", "echo built\n");
    expect_build(shell("mkdir out; cp source out/bot; chmod 4700 out/bot; ln -s /etc link;"
                       "mkfifo pipe; echo one; echo two >&2"),
                 20000, RUN_SUCCEEDED, "one\ntwo\n");
    struct stat file;
    cr_expect(stat(path_of("out/bot"), &file) == 0 && (file.st_mode & 07777) == 0755);
    cr_expect(lstat(path_of("link"), &file) != 0 && lstat(path_of("pipe"), &file) != 0);
    cr_expect_str_eq(answer_of(shell("out/bot")), "built");
}

Test(sandbox_walls, a_build_is_bounded) {
    expect_build(shell("head -c 20000000 /dev/zero >big"), 20000, RUN_FAILED, "limit of 16 MB");
    expect_build(shell("truncate -s 100M hollow"), 20000, RUN_FAILED, "limit of 16 MB");
    cr_expect(access(path_of("big"), F_OK) != 0 && access(path_of("hollow"), F_OK) != 0);
    expect_build(python("kept = b'x' * (96 << 20); time.sleep(5)"), 20000, RUN_FAILED,
                 "memory: its limit is 48 MB");
}

Test(sandbox_walls, a_build_ends_alike_with_and_without_the_sandbox) {
    write_file("source", "text\n");
    for (int is_sandboxed = 0; is_sandboxed < 2; is_sandboxed++) {
        Launch fails = shell("cat source; printf $WORD >&2; exit 3"), hangs = shell("sleep 9");
        fails.variables = (char *[]){"WORD=wrong", NULL};
        fails.is_sandboxed = hangs.is_sandboxed = is_sandboxed;
        expect_build(fails, 20000, RUN_FAILED,
                     "text\nwrong\n[morpion] The build exited with status 3\n");
        expect_build(hangs, 50, RUN_FAILED, "limit of 0.05 s");
        Buffer log = {0};
        cr_expect_eq(sandbox_run(&hangs, 20000, eventfd(1, 0), &log), RUN_WOKEN);
        buffer_free(&log);
    }
}
