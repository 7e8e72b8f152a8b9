#include "server/programs/program.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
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
#include "common/memory.h"
#include "server/base/awake.h"
#include "server/programs/guard.h"
#include "server/programs/process.h"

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
static ProgramStatus start(Program *program, char *const words[]) {
    *program = (Program){.input = {-1, -1}, .output = -1};
    int output[2], failure;
    pid_t pid = 0;
    if (pipe2(program->input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0) {
        program->output = output[READ_END];
        const int descriptors[] = {program->input[READ_END], output[WRITE_END], STDERR_FILENO,
                                   guard_pipe()};
        failure = process_spawn(&pid, _PATH_BSHELL, words, descriptors, 4);
        close(output[WRITE_END]);
    } else {
        failure = errno;
    }
    if (failure) {
        close_pipes(program);
        return program_fail(program, PROGRAM_NOT_STARTED, "could not start: %s", strerror(failure));
    }
    program->pid = pid;
    fcntl(program->input[WRITE_END], F_SETFL, O_NONBLOCK);
    return PROGRAM_OK;
}

ProgramStatus program_start_script(Program *program, const char *script, char *const arguments[]) {
    size_t count = 0;
    while (arguments[count])
        count++;
    Buffer whole = {0};
    buffer_format(&whole, GUARD_ENROL "%s", script);
    char *const shell[] = {"sh", "-c", whole.data, "sh"};
    char **words = memory_new(sizeof shell + (count + 1) * sizeof *words);
    memcpy(mempcpy(words, shell, sizeof shell), arguments, count * sizeof *words);
    ProgramStatus status = start(program, words);
    free(words);
    buffer_free(&whole);
    return status;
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

void program_stop(Program *program) {
    if (!program->pid)
        return;
    /* Until it is reaped its id cannot be reused, so the family is surely its own. */
    process_kill_family(program->pid);
    while (waitpid(program->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    guard_forget(program->pid);
    close_pipes(program);
    program->pid = 0;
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
    snprintf(sentence, sizeof sentence, "The program %s",
             failure == PROGRAM_NOT_STARTED ? "could not start" : program->error);
    wording_fit(detail, PROGRAM_DETAIL_SIZE, sentence);
    if (failure == PROGRAM_NOT_STARTED || failure == PROGRAM_CRASHED)
        return CAUSE_CRASH;
    return failure == PROGRAM_UNREADABLE || failure == PROGRAM_ILLEGAL ? CAUSE_ILLEGAL_MOVE
                                                                       : CAUSE_NO_ANSWER;
}

/* Keeps only the start of a line, made safe to quote. Blank lines are passed over. */
static bool take_line(Program *program) {
    while (program->unread_from < program->unread_to) {
        unsigned char c = (unsigned char)program->unread[program->unread_from++];
        if (c == '\n' && program->line_size) {
            program->line[program->line_size] = '\0';
            program->line_size = 0;
            return true;
        }
        if (program->line_size < sizeof program->line - 1 && (program->line_size || !isspace(c)))
            program->line[program->line_size++] = (char)(isspace(c) ? ' ' : isprint(c) ? c : '?');
    }
    return false;
}

/* Leaves it unreaped, for program_stop. */
static bool has_ended(const Program *program, siginfo_t *end) {
    *end = (siginfo_t){0};
    return waitid(P_PID, (id_t)program->pid, end, WEXITED | WNOHANG | WNOWAIT) == 0 && end->si_pid;
}

static ProgramStatus explain_silence(Program *program) {
    siginfo_t end;
    /* A dying process closes its descriptors a moment before it can be waited for. */
    for (int waited_ms = 0; !has_ended(program, &end); waited_ms++) {
        if (waited_ms == EXIT_PATIENCE_MS)
            return program_fail(program, PROGRAM_DEAF_OR_MUTE, "closed its standard output");
        poll(NULL, 0, 1);
    }
    if (end.si_code == CLD_EXITED)
        return program_fail(program, PROGRAM_CRASHED, "crashed: it exited with status %d",
                            end.si_status);
    const char *name = sigabbrev_np(end.si_status);
    return program_fail(program, PROGRAM_CRASHED, "crashed: it was killed by signal %d (SIG%s)",
                        end.si_status, name ? name : "RT");
}

/* PROGRAM_OK whether or not anything came. */
static ProgramStatus read_some(Program *program, int timeout_ms, int wake) {
    siginfo_t end;
    /* Its own children may hold the pipe open after it has died. */
    bool ended = has_ended(program, &end);
    struct pollfd watched[] = {{program->output, POLLIN}, {wake, POLLIN}};
    poll(watched, 2, ended ? 0 : timeout_ms);
    if (watched[1].revents)
        return PROGRAM_WOKEN;
    if (!watched[0].revents)
        return ended ? explain_silence(program) : PROGRAM_OK;
    ssize_t size = read(program->output, program->unread, sizeof program->unread);
    if (size <= 0)
        return explain_silence(program);
    program->unread_from = 0;
    program->unread_to = (size_t)size;
    return PROGRAM_OK;
}

ProgramStatus program_await_line(Program *program, int64_t timeout_ms, int wake) {
    int64_t deadline_ms = timeout_ms < 0 ? INT64_MAX : awake_ms() + timeout_ms;
    for (bool late = false; !take_line(program);) {
        if (late)
            return program_fail(program, PROGRAM_TIMED_OUT, "did not answer in time");
        int64_t left_ms = deadline_ms - awake_ms();
        late = left_ms <= 0;
        ProgramStatus status =
            read_some(program, late ? 0 : (int)(left_ms < CHECK_MS ? left_ms : CHECK_MS), wake);
        if (status != PROGRAM_OK)
            return status;
    }
    return PROGRAM_OK;
}
