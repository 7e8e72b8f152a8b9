/* Running a build, in the sandbox or plainly. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>

#include "server/base/awake.h"
#include "server/programs/guard.h"
#include "server/programs/process.h"
#include "server/programs/sandbox/box.h"
#include "server/programs/sandbox/folder.h"
#include "server/programs/sandbox/keeper/tail.h"
#include "server/programs/sandbox/log_text.h"
#include "server/programs/sandbox/plain.h"

enum { READ_END = 0, WRITE_END = 1, CHECK_MS = 10 };

typedef struct {
    const Launch *launch;
    int64_t timeout_ms;
    int wake, input;
    Buffer written;
    char why[2 * BOX_ERROR_SIZE]; /* unless it has succeeded or was woken */
} Run;

__attribute__((format(printf, 3, 4))) static RunResult end_with(Run *run, RunResult result,
                                                                const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(run->why, sizeof run->why, format, values);
    va_end(values);
    return result;
}

static RunResult meet_trouble(Run *run, const char *trouble) {
    return end_with(run, RUN_TROUBLE, "This machine could not run the build: %s", trouble);
}

static RunResult run_out_of_time(Run *run) {
    return end_with(run, RUN_FAILED, "The build went over its limit of %g s of time",
                    (double)run->timeout_ms / 1000);
}

static RunResult end_by(Run *run, bool is_signal, int number) {
    if (!is_signal && !number)
        return RUN_SUCCEEDED;
    return end_with(run, RUN_FAILED, "The build %s", process_ending(is_signal, number).text);
}

/* Plainly */

static RunResult follow_plainly(Run *run, pid_t pid, int output, Tail *tail) {
    struct pollfd watched[] = {{output, POLLIN}, {run->wake, POLLIN}};
    for (int64_t end_ms = awake_ms() + run->timeout_ms; awake_ms() < end_ms;) {
        siginfo_t end;
        bool has_ended = process_has_ended(pid, &end);
        poll(watched, 2, has_ended ? 0 : watched[0].fd < 0 ? 1 : CHECK_MS);
        if (watched[1].revents)
            return RUN_WOKEN;
        if (has_ended && !watched[0].revents)
            return end_by(run, end.si_code != CLD_EXITED, end.si_status);
        if (watched[0].revents && tail_read(tail, output) <= 0)
            watched[0].fd = -1;
    }
    return run_out_of_time(run);
}

static RunResult run_plainly(Run *run) {
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0)
        return meet_trouble(run, strerror(errno));
    pid_t pid;
    int failure =
        plain_spawn(&pid, run->launch, (int[]){run->input, output[WRITE_END], output[WRITE_END]});
    close(output[WRITE_END]);
    Tail tail = {0};
    RunResult result = failure ? meet_trouble(run, strerror(failure))
                               : follow_plainly(run, pid, output[READ_END], &tail);
    if (!failure) {
        process_kill_family(pid);
        guard_reap(pid);
    }
    close(output[READ_END]);
    buffer_grow(&run->written, SANDBOX_LOG_SIZE);
    run->written.size = tail_copy(&tail, run->written.data, SANDBOX_LOG_SIZE);
    return result;
}

/* In the sandbox */

static RunResult follow_in_box(Run *run, Box *box) {
    BoxStatus status = box_take_core(box, run->wake);
    if (status == BOX_OK)
        status = box_run(box, run->timeout_ms, run->wake);
    if (status != BOX_OK)
        return status == BOX_WOKEN ? RUN_WOKEN : meet_trouble(run, box->trouble);
    if (box->report.kind == REPORT_OUT_OF_TIME)
        return run_out_of_time(run);
    int ending = box->report.wait_status;
    if (box->report.kind == REPORT_ENDED && WIFEXITED(ending))
        return end_by(run, false, WEXITSTATUS(ending));
    char error[BOX_ERROR_SIZE];
    box_explain_death(box, error);
    return end_with(run, RUN_FAILED, "The build %s", error);
}

static RunResult fetch_results(Run *run, int inside, int outside, int64_t sources_bytes) {
    int files_mb = run->launch->bounds.files_mb;
    int failure = folder_copy(
        inside, outside,
        &(Copying){.mode = 0755, .most_bytes = sources_bytes + ((int64_t)files_mb << 20)});
    switch (failure) {
    case 0:
        return RUN_SUCCEEDED;
    case EFBIG:
        return end_with(run, RUN_FAILED, "The build went over its limit of %d MB of files",
                        files_mb);
    case EACCES:
    case EISDIR:
    case ENOTDIR:
    case ELOOP:
        return end_with(run, RUN_FAILED, "The build left files that cannot be kept: %s",
                        strerror(failure));
    default:
        return meet_trouble(run, strerror(failure));
    }
}

static RunResult run_in_box(Run *run) {
    Box box;
    if (!box_open(&box, run->launch, true, run->input))
        return meet_trouble(run, box.trouble);
    int outside = open(run->launch->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int inside = outside < 0 ? -1 : box_open_folder(&box);
    Copying sources = {.mode = 0777, .most_bytes = INT64_MAX}; /* it may be another user */
    int failure = inside < 0 ? errno : folder_copy(outside, inside, &sources);
    RunResult result = failure ? meet_trouble(run, strerror(failure)) : follow_in_box(run, &box);
    box_close(&box, &run->written);
    if (result == RUN_SUCCEEDED)
        result = fetch_results(run, inside, outside, sources.bytes);
    close(inside);
    close(outside);
    return result;
}

RunResult sandbox_run(const Launch *launch, int64_t timeout_ms, int wake, Buffer *log) {
    Run run = {launch, timeout_ms, wake, open("/dev/null", O_RDONLY | O_CLOEXEC)};
    RunResult result = run.input < 0          ? meet_trouble(&run, strerror(errno))
                       : launch->is_sandboxed ? run_in_box(&run)
                                              : run_plainly(&run);
    log_text_add(log, &run.written, *run.why ? run.why : NULL);
    buffer_free(&run.written);
    close(run.input);
    return result;
}
