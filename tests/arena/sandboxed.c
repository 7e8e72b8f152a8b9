#include "tests/arena/sandboxed.h"

#include <errno.h>
#include <ftw.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "server/base/awake.h"
#include "server/programs/guard.h"
#include "server/programs/halt.h"

enum { LAUNCHES = 4, PATIENCE_MS = 20000 };

static char folder[256];

/* The guard is this same executable, by another name. */
__attribute__((constructor)) static void become_guard_if_asked(void) {
    if (!strcmp(program_invocation_name, GUARD_NAME))
        _exit(guard_main());
}

void sandboxed_begin(void) {
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/sandboxed-XXXXXX", temporary ? temporary : "/tmp");
    umask(022);
    cr_assert(mkdtemp(folder) && chmod(folder, 0755) == 0);
    halt_prepare();
    guard_start();
    awake_start((AwakeSettings){.leeway_ms = 1});
    char why[SANDBOX_WHY_SIZE];
    cr_assert(sandbox_check(why), "%s", why);
}

void sandboxed_begin_on_one_core(void) {
    cpu_set_t one = {0};
    CPU_SET(sched_getcpu(), &one);
    cr_assert(sched_setaffinity(0, sizeof one, &one) == 0);
    sandboxed_begin();
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    return remove(path);
}

void sandboxed_end(void) {
    awake_stop();
    guard_stop();
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *path_of(const char *name) {
    static char path[512];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

void write_file(const char *name, const char *content) {
    FILE *file = fopen(path_of(name), "we");
    cr_assert(file && fputs(content, file) >= 0 && fclose(file) == 0);
}

static Launch interpret(char *interpreter, char *flags, const char *prelude, const char *source) {
    static struct { char source[4096], *words[4]; } kept[LAUNCHES];
    static int count;
    int index = count++ % LAUNCHES;
    snprintf(kept[index].source, sizeof kept[index].source, "%s%s", prelude, source);
    memcpy(kept[index].words, (char *[]){interpreter, flags, kept[index].source, NULL},
           sizeof kept[index].words);
    return (Launch){true, folder, kept[index].words, .bounds = SMALL_BOUNDS};
}

Launch shell(const char *script) {
    return interpret("sh", "-c", "", script);
}

Launch python(const char *source) {
    return interpret("/usr/bin/python3", "-Sc",
                     "import os, sys, time, _thread\n"
                     "def say(*words): print(*words, flush=True)\n",
                     source);
}

void start(Program *program, Launch launch) {
    cr_assert_eq(program_launch(program, &launch), PROGRAM_OK, "%s", program->error);
}

ProgramStatus turn(Program *program, int timeout_ms) {
    cr_assert_eq(program_begin_turn(program, -1), PROGRAM_OK);
    cr_assert_eq(program_tell(program, "go\n", 3), PROGRAM_OK);
    ProgramStatus status = program_await_line(program, timeout_ms, -1);
    cr_assert_eq(program_end_turn(program), PROGRAM_OK);
    return status;
}

static const Program *play_once(Launch launch, ProgramStatus expected) {
    static Program program;
    start(&program, launch);
    ProgramStatus status = turn(&program, PATIENCE_MS);
    char *log = program_stop_with_log(&program, NULL);
    cr_expect_eq(status, expected, "%s\nsaid \"%s\", and %s\n%.999s", launch.words[2], program.line,
                 program.error, log);
    free(log);
    return &program;
}

const char *crash_of(Launch launch) {
    return play_once(launch, PROGRAM_CRASHED)->error;
}

const char *answer_of(Launch launch) {
    return play_once(launch, PROGRAM_OK)->line;
}

void expect_has(const char *text, const char *part) {
    cr_expect(strstr(text, part), "no \"%s\" in: %.999s", part, text);
}
