#include "tests/support/process.h"

#include "tests/support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_INTERVAL_MS = 2, PATIENCE_MS = 60000, CANNOT_RUN = 127 };

static size_t count_words(const char *const words[]) {
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static bool is_inherited(const char *variable, const char *const overrides[]) {
    size_t name_length = strcspn(variable, "=") + 1;
    for (size_t i = 0; overrides && overrides[i]; i++)
        if (strncmp(variable, overrides[i], name_length) == 0)
            return false;
    return strncmp(variable, "MORPION_", strlen("MORPION_")) != 0;
}

static const char **merge_environment(const char *const overrides[]) {
    size_t most = count_words((const char *const *)environ) + count_words(overrides);
    const char **merged = scope_alloc((most + 1) * sizeof *merged);
    size_t count = 0;
    for (char **variable = environ; *variable; variable++)
        if (is_inherited(*variable, overrides))
            merged[count++] = *variable;
    for (size_t i = 0; overrides && overrides[i]; i++)
        merged[count++] = overrides[i];
    return merged;
}

static bool redirect(int descriptor, const char *path, int flags) {
    int opened = open(path, flags);
    return opened >= 0 && dup2(opened, descriptor) >= 0;
}

/* Criterion has threads, so the child may only make async-signal-safe calls. */
static bool prepare_child(const Process *process, pid_t parent, const char *directory) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent || setpgid(0, 0) != 0)
        return false;
    /* An inherited SIG_IGN would hide a program that forgets to ignore these itself. */
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    bool ready = redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
                 redirect(STDOUT_FILENO, process->out_path, O_WRONLY | O_APPEND) &&
                 redirect(STDERR_FILENO, process->err_path, O_WRONLY | O_APPEND) &&
                 chdir(directory) == 0;
    closefrom(STDERR_FILENO + 1);
    return ready;
}

static void show_log(const Process *process) {
    FILE *log = fopen(process->err_path, "r");
    if (!log)
        return;
    char line[512];
    for (int count = 0; count < 60 && fgets(line, sizeof line, log); count++)
        fprintf(stderr, "[log of process %d] %s", (int)process->pid, line);
    fclose(log);
}

static void release_process(void *resource) {
    Process *process = resource;
    if (process->ended)
        return;
    /* The group holds whatever a script has started. */
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL);
    waitpid(process->pid, NULL, 0);
    if (!scope_passed())
        show_log(process);
}

static Process *describe_process(const char *const arguments[]) {
    Process *process = scope_alloc(sizeof *process);
    process->command = arguments[0];
    for (size_t i = 1; arguments[i]; i++)
        process->command = text("%s %s", process->command, arguments[i]);
    process->out_path = scratch_path("stdout");
    process->err_path = scratch_path("stderr");
    file_write(process->out_path, "");
    file_write(process->err_path, "");
    return process;
}

Process *process_start(const char *const arguments[], const char *const environment[]) {
    Process *process = describe_process(arguments);
    const char **merged = merge_environment(environment);
    const char *directory = scratch_directory();
    pid_t parent = getpid();
    process->pid = fork();
    require(process->pid >= 0, "cannot fork: %s", strerror(errno));
    if (process->pid == 0) {
        if (prepare_child(process, parent, directory))
            execvpe(arguments[0], (char *const *)arguments, (char *const *)merged);
        _exit(CANNOT_RUN);
    }
    scope_defer(release_process, process);
    return process;
}

static void collect(Process *process) {
    /* Until the leader is reaped its id cannot be reused, so the group is surely ours. */
    kill(-process->pid, SIGKILL);
    int status = 0;
    waitpid(process->pid, &status, 0);
    process->ended = true;
    process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    process->out = file_read(process->out_path).data;
    process->err = file_read(process->err_path).data;
    /* The status cannot tell: sanitizers exit with 1, which some tests expect. */
    require(!strstr(process->err, "Sanitizer") && !strstr(process->err, "runtime error:"),
            "a sanitizer reported on `%s`:\n%s", process->command, process->err);
}

bool process_has_ended(Process *process) {
    siginfo_t exit_info = {0};
    if (!process->ended &&
        waitid(P_PID, (id_t)process->pid, &exit_info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        exit_info.si_pid != 0)
        collect(process);
    return process->ended;
}

Process *process_wait(Process *process) {
    for (long start_ms = now_ms(); !process_has_ended(process); sleep_ms(POLL_INTERVAL_MS))
        require(now_ms() - start_ms < PATIENCE_MS, "`%s` does not end", process->command);
    return process;
}

static const char *find_line(const char *output, const char *prefix) {
    size_t length = strlen(prefix);
    for (const char *end; (end = strchr(output, '\n')); output = end + 1)
        if (strncmp(output, prefix, length) == 0)
            return text("%.*s", (int)(end - output) - (int)length, output + length);
    return NULL;
}

const char *process_await_line(Process *process, const char *prefix) {
    for (long start_ms = now_ms(); now_ms() - start_ms < PATIENCE_MS; sleep_ms(POLL_INTERVAL_MS)) {
        bool ended = process_has_ended(process);
        const char *rest = find_line(file_read(process->out_path).data, prefix);
        if (rest)
            return rest;
        require(!ended, "`%s` ended with status %d before printing \"%s\":\n%s", process->command,
                process->status, prefix, process->err);
    }
    fail_at(HERE, "`%s` does not print \"%s\"", process->command, prefix);
}

Process *expect_exit_at(Place place, Process *process, int status) {
    if (process_wait(process)->status != status)
        fail_at(place, "`%s` ended with status %d, not %d\n%s%s", process->command, process->status,
                status, process->out, process->err);
    return process;
}
