#include "server/programs/sandbox/keeper/child.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "server/programs/sandbox/orders.h"

enum { READ_END = 0, WRITE_END = 1, OPEN_FILES = 256, STACK_BYTES = 8 << 20 };

static bool set_limits(const Bounds *bounds) {
    const struct {
        int resource;
        rlim_t most;
    } limits[] = {
        /* The keeper counts too. And one too many is let through, for the keeper to see. */
        {RLIMIT_NPROC, (rlim_t)bounds->processes + 2},
        {RLIMIT_NOFILE, OPEN_FILES},
        {RLIMIT_CORE, 1}, /* unlike 0, this also stops a dump that is piped to a collector */
        {RLIMIT_SIGPENDING, 256},
        {RLIMIT_MEMLOCK, 0},
        {RLIMIT_MSGQUEUE, 0},
    };
    struct rlimit limit;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        getrlimit(limits[i].resource, &limit);
        limit.rlim_cur = limit.rlim_max = MIN(limits[i].most, limit.rlim_max);
        if (setrlimit(limits[i].resource, &limit) != 0)
            return false;
    }
    /* It begins with the same stack on every host, and may raise that: it counts as memory. */
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = MIN(STACK_BYTES, limit.rlim_max);
    return setrlimit(RLIMIT_STACK, &limit) == 0;
}

static bool set_filter(void) {
    static struct sock_filter steps[BPF_MAXINSNS];
    ssize_t size = pread(SLOT_FILTER, steps, sizeof steps, 0);
    struct sock_fprog filter = {(unsigned short)((size_t)size / sizeof *steps), steps};
    return size > 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

/* Returns only if the machine has failed it, with errno set. */
static void become_program(char *const words[], const Bounds *bounds, int output, int errors) {
    sigset_t none;
    sigemptyset(&none);
    if (sigprocmask(SIG_SETMASK, &none, NULL) != 0 || setsid() < 0 ||
        dup2(output, STDOUT_FILENO) < 0 || dup2(errors, STDERR_FILENO) < 0 || !set_limits(bounds) ||
        !set_filter())
        return;
    raise(SIGSTOP);
    execvp(words[0], words);
    int failure = errno;
    if (failure == EAGAIN || failure == ENOMEM || failure == ENFILE)
        return;
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", words[0], strerror(failure));
    _exit(failure == ENOENT ? 127 : 126); /* as a shell does */
}

int child_start(Child *child, char *const words[], const Bounds *bounds, bool is_build) {
    int output[2], errors[2], complaints[2];
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0 ||
        pipe2(complaints, O_CLOEXEC | O_NONBLOCK) != 0)
        return errno;
    *child =
        (Child){fork(), is_build ? -1 : output[READ_END], errors[READ_END], complaints[READ_END]};
    if (child->id < 0)
        return errno;
    if (child->id == 0) {
        become_program(words, bounds, (is_build ? errors : output)[WRITE_END], errors[WRITE_END]);
        _exit(write(complaints[WRITE_END], &errno, sizeof errno) > 0 ? 1 : 2);
    }
    close(output[WRITE_END]);
    close(errors[WRITE_END]);
    close(complaints[WRITE_END]);
    /* The program can open these pipes again through /proc, and take away what poll has seen. */
    fcntl(output[READ_END], F_SETFL, O_NONBLOCK);
    fcntl(errors[READ_END], F_SETFL, O_NONBLOCK);
    int status = 0;
    if (waitpid(child->id, &status, WUNTRACED) == child->id && WIFSTOPPED(status))
        return 0;
    int failure = child_failure(child);
    return failure ? failure : ECHILD;
}

int child_failure(const Child *child) {
    int failure;
    return read(child->complaints, &failure, sizeof failure) == sizeof failure ? failure : 0;
}
