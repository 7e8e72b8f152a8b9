/* For tests that run programs in the real sandbox. Each test is a process of its own. */
#ifndef MORPION_TESTS_ARENA_SANDBOXED_H
#define MORPION_TESTS_ARENA_SANDBOXED_H

#include <criterion/criterion.h>

#include "server/programs/program.h"

/* Small, so that meeting them is cheap. */
#define SMALL_BOUNDS ((Bounds){.memory_mb = 48, .processes = 8, .files_mb = 16})

void expect_has(const char *text, const char *part);

/* A suite's .init and .fini. Between them there is an empty folder. */
void sandboxed_begin(void);
void sandboxed_end(void);
/* The same, but the process keeps to one core. */
void sandboxed_begin_on_one_core(void);

/* The folder itself for "". It lasts until the next call. */
const char *path_of(const char *name);
void write_file(const char *name, const char *content);

/* These run in the folder, and a few of them may be in use at once. Python has imported the usual
 * modules, and has say() to answer. */
Launch shell(const char *script);
Launch python(const char *source);

void start(Program *program, Launch launch);
/* Tells it a line, and awaits one. */
ProgramStatus turn(Program *program, int timeout_ms);
/* Starts it for one turn, and stops it. It must fail by a crash; returns how. */
const char *crash_of(Launch launch);
/* The same for one that must answer; returns the answer. */
const char *answer_of(Launch launch);

#endif
