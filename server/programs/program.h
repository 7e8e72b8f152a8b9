/* A child process that plays one match: it is told a turn, and answers with a line. Any number may
 * run at once, each used by one thread at a time. protocol.h says what the lines are. */
#ifndef MORPION_SERVER_PROGRAMS_PROGRAM_H
#define MORPION_SERVER_PROGRAMS_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "db/records.h"
#include "server/programs/sandbox/box.h"

enum { PROGRAM_DETAIL_SIZE = 201, PROGRAM_NO_TIMEOUT = -1 };

typedef enum {
    PROGRAM_OK,
    PROGRAM_NOT_STARTED,
    PROGRAM_CRASHED, /* it ended, with whatever status, or met a bound */
    PROGRAM_TIMED_OUT,
    PROGRAM_DEAF_OR_MUTE,
    PROGRAM_UNREADABLE,
    PROGRAM_ILLEGAL,
    PROGRAM_WOKEN,   /* only from a wait */
    PROGRAM_TROUBLE, /* ours or the machine's, and not its fault; only after program_launch */
} ProgramStatus;

/* All zeroes is a program that does not run. */
typedef struct {
    char line[PROGRAM_LINE_SIZE]; /* the start of its answer, in printable ASCII */
    char move[PROGRAM_LINE_SIZE]; /* what a protocol has made of that */
    char error[BOX_ERROR_SIZE];   /* after a failure; it reads on from "the program " */
    pid_t pid;

    /* The rest is private. */
    int input[2], output;
    LineReader reader;
    bool is_sandboxed;
    Box box;
    bool has_early_line; /* it came as the last turn was broken off */
} Program;

/* The absolute path of an executable file, looked up on PATH unless it has a slash; or NULL. The
 * caller frees it. */
char *program_find(const char *name);

/* Runs a shell command, as process.h describes, with our standard error. `arguments` are its $1, $2
 * and so on, and end with NULL. The guard must have been started. */
ProgramStatus program_start_script(Program *program, const char *script, char *const arguments[]);
/* The same for a command's words. `wrap`, unless NULL, is a shell command to which they are added,
 * and in which $PROGRAM is the first of them. */
ProgramStatus program_start(Program *program, char *const command[], const char *wrap);

/* The same for a launch, which need not outlast the call. In the sandbox the program runs only
 * during its turns, from the first on, and its standard error is kept for program_stop_with_log. */
ProgramStatus program_launch(Program *program, const Launch *launch);

/* A turn is program_begin_turn, any telling and awaiting, and program_end_turn. Outside the sandbox
 * the two do nothing. The first waits for a core, first come first served. The program then runs
 * while it is awaited. After PROGRAM_WOKEN it may be called again; during a turn it does nothing.
 */
ProgramStatus program_begin_turn(Program *program, int wake);
/* Gives its core back. The program was stopped when it answered, or else is now, and may then be
 * found to have failed. Outside a turn it does nothing. */
ProgramStatus program_end_turn(Program *program);

/* In the sandbox, the time that it has been charged since it started: see docs/sandbox.md. */
static inline int64_t program_charged_us(const Program *program) {
    return program->box.report.charged_us;
}

ProgramStatus program_tell(Program *program, const char *text, size_t size);
/* The timeout is on the clock of base/awake.h, or in the sandbox on the time that it is charged.
 * The wait ends early with PROGRAM_WOKEN when `wake` (a descriptor, or -1) is readable, and may
 * then be taken up again. */
ProgramStatus program_await_line(Program *program, int64_t timeout_ms, int wake);

/* Sets `error`, and returns the status. */
__attribute__((format(printf, 3, 4))) ProgramStatus
program_fail(Program *program, ProgramStatus status, const char *format, ...);
/* What its resignation says after a failure: the cause, and a sentence that anybody may read. */
ResignCause program_explain(const Program *program, ProgramStatus failure,
                            char detail[PROGRAM_DETAIL_SIZE]);

/* Kills it with all that it has started, and reaps it. Does nothing if it does not run. */
void program_stop(Program *program);
/* The same, and returns the end of its standard error in the sandbox, as valid UTF-8 without NUL
 * and SANDBOX_LOG_SIZE at most. `last_words`, unless NULL, end it as a line of ours. The caller
 * frees it. */
char *program_stop_with_log(Program *program, const char *last_words);

#endif
