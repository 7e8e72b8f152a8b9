#include "tests/bench/speed/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/speed/fatal.h"
#include "tests/bench/speed/meter.h"

pid_t process_fork(void) {
    pid_t pid = fork();
    if (pid < 0)
        fatal_errno("fork");
    if (pid == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return pid;
}

static pid_t spawn(const char *const command[], int output) {
    pid_t pid = process_fork();
    if (pid > 0)
        return pid;
    dup2(output, STDOUT_FILENO);
    execvp(command[0], (char *const *)command);
    warn("cannot run %s", command[0]);
    _exit(EXIT_FAILURE);
}

Process process_start(const char *const command[]) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        fatal_errno("pipe");
    Process process = {spawn(command, ends[1]), fdopen(ends[0], "r")};
    close(ends[1]);
    return process;
}

Process process_start_server(const char *const command[]) {
    Process process = process_start(command);
    char url[sizeof process.address.url];
    while (sscanf(process_read_line(&process), "listening on %127s", url) != 1)
        continue;
    process.address = address_parse(url);
    return process;
}

void process_run(const char *const command[]) {
    int status;
    if (waitpid(spawn(command, STDOUT_FILENO), &status, 0) < 0 || status != 0)
        fatal("%s failed", command[0]);
}

double process_finish_kib(Process *process) {
    int status;
    struct rusage usage;
    if (wait4(process->pid, &status, 0, &usage) < 0 || status != 0)
        fatal("a program failed");
    fclose(process->output);
    return (double)usage.ru_maxrss;
}

const char *process_read_line(Process *process) {
    if (!fgets(process->line, sizeof process->line, process->output))
        fatal("a program ended early");
    return process->line;
}

/* Not SIGTERM, whose log line would land in the report. Its database is thrown away or recovers. */
void process_stop(Process *process) {
    kill(process->pid, SIGKILL);
    waitpid(process->pid, NULL, 0);
    fclose(process->output);
}

double process_cpu_ms(pid_t pid) {
    clockid_t clock;
    if (clock_getcpuclockid(pid, &clock) != 0)
        fatal("there is no process %d", pid);
    return meter_clock_ms(clock);
}

static double read_status(pid_t pid, const char *field) {
    char path[64], line[256];
    snprintf(path, sizeof path, "/proc/%d/status", pid);
    FILE *status = fopen(path, "re");
    while (status && fgets(line, sizeof line, status)) {
        if (strncmp(line, field, strlen(field)) == 0) {
            fclose(status);
            return strtod(line + strlen(field), NULL);
        }
    }
    fatal("%s has no %s", path, field);
}

double process_memory_kib(pid_t pid) {
    return read_status(pid, "VmRSS:");
}

double process_peak_memory_kib(pid_t pid) {
    return read_status(pid, "VmHWM:");
}
