#include "server/programs/program.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "api/wording.h"
#include "common/buffer.h"
#include "server/base/awake.h"
#include "server/programs/guard.h"
#include "server/programs/process.h"
#include "server/programs/sandbox/log_text.h"
#include "server/programs/sandbox/plain.h"

enum { CHECK_MS = 100, EXIT_PATIENCE_MS = 1000, READ_END = 0, WRITE_END = 1 };

ProgramStatus program_fail(Program *program, ProgramStatus status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(program->error, sizeof program->error, format, values);
    va_end(values);
    return status;
}

static bool is_executable(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0;
}

/* Links are not followed, since a program may go by the name that it is called by. */
static char *make_absolute(const char *path) {
    Buffer whole = {0};
    char *here = *path == '/' ? NULL : getcwd(NULL, 0);
    buffer_format(&whole, "%s%s%s", here ? here : "", here ? "/" : "",
                  path + (here && !strncmp(path, "./", 2) ? 2 : 0));
    free(here);
    return whole.data;
}

char *program_find(const char *name) {
    if (strchr(name, '/'))
        return is_executable(name) ? make_absolute(name) : NULL;
    const char *folder = getenv("PATH");
    for (folder = folder ? folder : "/bin:/usr/bin";; folder++) {
        int length = (int)strcspn(folder, ":");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%s%s", length, folder, length ? "/" : "", name);
        if (is_executable(path))
            return make_absolute(path);
        folder += length;
        if (!*folder)
            return NULL;
    }
}

/* One that is not open is -1, which close ignores. */
static void close_pipes(const Program *program) {
    close(program->input[READ_END]);
    close(program->input[WRITE_END]);
    close(program->output);
}

/* We keep both ends of its input, so that writing to a dead program raises no SIGPIPE. */
static bool open_input(Program *program) {
    *program = (Program){.input = {-1, -1}, .output = -1};
    return pipe2(program->input, O_CLOEXEC) == 0 &&
           fcntl(program->input[WRITE_END], F_SETFL, O_NONBLOCK) == 0;
}

/* Starts a launch that has no sandbox, or if that is NULL a script. Returns 0 or an errno. */
static int start_plainly(Program *program, const Launch *launch, const char *script,
                         char *const arguments[]) {
    int output[2], failure;
    pid_t pid = 0;
    if (open_input(program) && pipe2(output, O_CLOEXEC) == 0) {
        program->output = output[READ_END];
        const int descriptors[] = {program->input[READ_END], output[WRITE_END], STDERR_FILENO,
                                   guard_pipe()};
        failure = launch ? plain_spawn(&pid, launch, descriptors)
                         : guard_spawn(&pid, script, arguments, descriptors, 4);
        close(output[WRITE_END]);
    } else {
        failure = errno;
    }
    if (failure)
        close_pipes(program);
    else
        program->pid = pid;
    return failure;
}

ProgramStatus program_start_script(Program *program, const char *script, char *const arguments[]) {
    int failure = start_plainly(program, NULL, script, arguments);
    if (failure)
        return program_fail(program, PROGRAM_NOT_STARTED, "could not start: %s", strerror(failure));
    return PROGRAM_OK;
}

static ProgramStatus meet_trouble(Program *program, const char *trouble) {
    return program_fail(program, PROGRAM_TROUBLE, "could not be run: %s", trouble);
}

ProgramStatus program_launch(Program *program, const Launch *launch) {
    if (!launch->is_sandboxed) {
        int failure = start_plainly(program, launch, NULL, NULL);
        return failure ? meet_trouble(program, strerror(failure)) : PROGRAM_OK;
    }
    /* It may be another user, who must be allowed to open /dev/stdin. */
    bool has_input = open_input(program) && fchmod(program->input[READ_END], 0644) == 0;
    if (!has_input || !box_open(&program->box, launch, false, program->input[READ_END])) {
        meet_trouble(program, has_input ? program->box.trouble : strerror(errno));
        close_pipes(program);
        return PROGRAM_TROUBLE;
    }
    program->is_sandboxed = true;
    program->pid = program->box.pid;
    return PROGRAM_OK;
}

/* The command's words stay arguments of the shell, which so never reads them as its own text. */
ProgramStatus program_start(Program *program, char *const command[], const char *wrap) {
    if (!wrap)
        return program_start_script(program, "exec \"$@\"", command);
    Buffer script = {0};
    buffer_format(&script, "export PROGRAM=\"$1\"; %s \"$@\"", wrap);
    /* A long one is written on several lines, which the shell would take for several commands. */
    for (char *end = script.data; (end = strchr(end, '\n'));)
        *end = ' ';
    ProgramStatus status = program_start_script(program, script.data, command);
    buffer_free(&script);
    return status;
}

static void stop(Program *program, Buffer *written) {
    if (!program->pid)
        return;
    if (program->is_sandboxed) {
        box_close(&program->box, written);
    } else {
        /* Until it is reaped its id cannot be reused, so the family is surely its own. */
        process_kill_family(program->pid);
        guard_reap(program->pid);
    }
    close_pipes(program);
    program->pid = 0;
    program->is_sandboxed = false;
}

void program_stop(Program *program) {
    stop(program, NULL);
}

char *program_stop_with_log(Program *program, const char *last_words) {
    Buffer written = {0}, log = {0};
    stop(program, &written);
    log_text_add(&log, &written, last_words);
    buffer_free(&written);
    return log.data;
}

ProgramStatus program_tell(Program *program, const char *text, size_t size) {
    /* A pipe holds several times the longest turn. */
    if (write(program->input[WRITE_END], text, size) != (ssize_t)size)
        return program_fail(program, PROGRAM_DEAF_OR_MUTE, "does not read its input");
    return PROGRAM_OK;
}

ResignCause program_explain(const Program *program, ProgramStatus failure,
                            char detail[PROGRAM_DETAIL_SIZE]) {
    char sentence[2 * PROGRAM_DETAIL_SIZE];
    /* Why it did not start would tell everybody of our files. */
    bool is_ours = failure == PROGRAM_NOT_STARTED || failure == PROGRAM_TROUBLE;
    snprintf(sentence, sizeof sentence, "The program %s",
             is_ours ? "could not start" : program->error);
    wording_fit(detail, PROGRAM_DETAIL_SIZE, sentence);
    if (is_ours || failure == PROGRAM_CRASHED)
        return CAUSE_CRASH;
    return failure == PROGRAM_UNREADABLE || failure == PROGRAM_ILLEGAL ? CAUSE_ILLEGAL_MOVE
                                                                       : CAUSE_NO_ANSWER;
}

static ProgramStatus fail_as_mute(Program *program) {
    return program_fail(program, PROGRAM_DEAF_OR_MUTE, "closed its standard output");
}

static ProgramStatus fail_as_late(Program *program) {
    return program_fail(program, PROGRAM_TIMED_OUT, "did not answer in time");
}

/* In the sandbox, whose keeper reads the output */

static ProgramStatus from_box(Program *program, BoxStatus status) {
    if (status == BOX_TROUBLE)
        return meet_trouble(program, program->box.trouble);
    return status == BOX_WOKEN ? PROGRAM_WOKEN : PROGRAM_OK;
}

static ProgramStatus read_report(Program *program) {
    const Report *report = &program->box.report;
    switch (report->kind) {
    case REPORT_LINE:
        memcpy(program->line, report->text, sizeof program->line);
        return PROGRAM_OK;
    case REPORT_OUT_OF_TIME:
        return fail_as_late(program);
    case REPORT_MUTE:
        return fail_as_mute(program);
    default:
        box_explain_death(&program->box, program->error);
        return PROGRAM_CRASHED;
    }
}

ProgramStatus program_begin_turn(Program *program, int wake) {
    return program->is_sandboxed ? from_box(program, box_take_core(&program->box, wake))
                                 : PROGRAM_OK;
}

ProgramStatus program_end_turn(Program *program) {
    if (!program->is_sandboxed)
        return PROGRAM_OK;
    bool was_running = program->box.is_running;
    ProgramStatus status = from_box(program, box_give_core_back(&program->box));
    if (status != PROGRAM_OK || !was_running || program->box.report.kind == REPORT_OUT_OF_TIME)
        return status;
    status = read_report(program);
    program->has_early_line = status == PROGRAM_OK;
    return status;
}

static ProgramStatus await_keeper(Program *program, int64_t timeout_ms, int wake) {
    if (program->has_early_line) {
        program->has_early_line = false;
        return PROGRAM_OK;
    }
    ProgramStatus status = program_begin_turn(program, wake);
    if (status == PROGRAM_OK)
        status = from_box(program, box_run(&program->box, timeout_ms, wake));
    return status == PROGRAM_OK ? read_report(program) : status;
}

/* Outside it */

static ProgramStatus explain_silence(Program *program) {
    siginfo_t end;
    /* A dying process closes its descriptors a moment before it can be waited for. */
    for (int waited_ms = 0; !process_has_ended(program->pid, &end); waited_ms++) {
        if (waited_ms == EXIT_PATIENCE_MS)
            return fail_as_mute(program);
        poll(NULL, 0, 1);
    }
    return program_fail(program, PROGRAM_CRASHED, "crashed: it %s",
                        process_ending(end.si_code != CLD_EXITED, end.si_status).text);
}

/* PROGRAM_OK whether or not anything came. */
static ProgramStatus read_some(Program *program, int timeout_ms, int wake) {
    siginfo_t end;
    /* Its own children may hold the pipe open after it has died. */
    bool ended = process_has_ended(program->pid, &end);
    struct pollfd watched[] = {{program->output, POLLIN}, {wake, POLLIN}};
    poll(watched, 2, ended ? 0 : timeout_ms);
    if (watched[1].revents)
        return PROGRAM_WOKEN;
    if (!watched[0].revents)
        return ended ? explain_silence(program) : PROGRAM_OK;
    return line_read_more(&program->reader, program->output) ? PROGRAM_OK
                                                             : explain_silence(program);
}

ProgramStatus program_await_line(Program *program, int64_t timeout_ms, int wake) {
    if (program->is_sandboxed)
        return await_keeper(program, timeout_ms, wake);
    int64_t deadline_ms = timeout_ms < 0 ? INT64_MAX : awake_ms() + timeout_ms;
    for (bool late = false; !line_take(&program->reader, program->line);) {
        if (late)
            return fail_as_late(program);
        int64_t left_ms = deadline_ms - awake_ms();
        late = left_ms <= 0;
        ProgramStatus status =
            read_some(program, late ? 0 : (int)(left_ms < CHECK_MS ? left_ms : CHECK_MS), wake);
        if (status != PROGRAM_OK)
            return status;
    }
    return PROGRAM_OK;
}
