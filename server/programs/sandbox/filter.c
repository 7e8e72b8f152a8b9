#include "server/programs/sandbox/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#define ABSENT SCMP_ACT_ERRNO(ENOSYS)
#define FORBIDDEN SCMP_ACT_ERRNO(EPERM)
#define NO_MEMORY SCMP_ACT_ERRNO(ENOMEM)
/* It succeeds and does nothing, since harmless programs make these calls too. */
#define IGNORED SCMP_ACT_ERRNO(0)

/* The kernel reads only the lower half of an int, so the upper must not hide it from us. */
#define IS(argument, value)                                                                        \
    { argument, SCMP_CMP_MASKED_EQ, UINT32_MAX, value }
#define HAS(argument, bits)                                                                        \
    { argument, SCMP_CMP_MASKED_EQ, bits, bits }
#define IS_NOT(argument, value)                                                                    \
    { argument, SCMP_CMP_NE, value }

typedef struct {
    const char *call;
    uint32_t action;
    struct scmp_arg_cmp conditions[2];
} Rule;

static const Rule RULES[] = {
    /* Leaving its core, or taking precedence there. Nor may it slow the keeper down. */
    {"sched_setaffinity", IGNORED},
    {"sched_setattr", IGNORED},
    {"sched_setparam", IGNORED},
    {"sched_setscheduler", IGNORED},
    {"setpriority", IGNORED},
    {"ioprio_set", IGNORED},
    {"prlimit64", FORBIDDEN, {IS_NOT(0, 0)}},

    /* Leaving the process group, which one signal stops as a whole. */
    {"setsid", IGNORED},
    {"setpgid", IGNORED},

    /* Sending itself SIGCONT, now or later. Where the signal is named behind a pointer, which a
     * filter cannot follow, the whole call goes. */
    {"kill", IGNORED, {IS(1, SIGCONT)}},
    {"tkill", IGNORED, {IS(1, SIGCONT)}},
    {"tgkill", IGNORED, {IS(2, SIGCONT)}},
    {"rt_sigqueueinfo", IGNORED, {IS(1, SIGCONT)}},
    {"rt_tgsigqueueinfo", IGNORED, {IS(2, SIGCONT)}},
    {"pidfd_send_signal", IGNORED, {IS(1, SIGCONT)}},
    {"fcntl", FORBIDDEN, {IS(1, F_SETSIG)}},
    {"fcntl64", FORBIDDEN, {IS(1, F_SETSIG)}},
    {"prctl", FORBIDDEN, {IS(0, PR_SET_PDEATHSIG), IS(1, SIGCONT)}},
    {"clone", FORBIDDEN, {{0, SCMP_CMP_MASKED_EQ, CSIGNAL, SIGCONT}}},
    {"clone3", ABSENT},
    {"timer_create", ABSENT},
    {"mq_open", ABSENT},
    {"ptrace", FORBIDDEN},

    /* Memory that no process is seen to hold. Files in /dev/shm are counted, and serve instead. */
    {"mmap", SCMP_ACT_KILL_PROCESS, {HAS(3, MAP_SHARED | MAP_ANONYMOUS)}},
    {"mmap2", SCMP_ACT_KILL_PROCESS, {HAS(3, MAP_SHARED | MAP_ANONYMOUS)}},
    {"mmap", NO_MEMORY, {HAS(3, MAP_HUGETLB)}},
    {"memfd_create", NO_MEMORY},
    {"memfd_secret", NO_MEMORY},
    {"shmget", NO_MEMORY},
    {"msgget", NO_MEMORY},
    {"semget", NO_MEMORY},
    {"vmsplice", ABSENT},
    {"fcntl", FORBIDDEN, {IS(1, F_SETPIPE_SZ)}},
    {"setsockopt", IGNORED, {IS(1, SOL_SOCKET), IS(2, SO_SNDBUF)}},
    {"listen", FORBIDDEN},

    /* Namespaces of its own, in which it could mount more memory. */
    {"clone", FORBIDDEN, {HAS(0, CLONE_NEWUSER)}},
    {"unshare", FORBIDDEN},
    {"setns", FORBIDDEN},

    /* Parts of the kernel that no player needs, or whose allowances it would share with us. */
    {"socket", SCMP_ACT_ERRNO(EAFNOSUPPORT), {IS_NOT(0, AF_UNIX)}},
    {"socketpair", SCMP_ACT_ERRNO(EAFNOSUPPORT), {IS_NOT(0, AF_UNIX)}},
    {"io_uring_setup", ABSENT},
    {"io_setup", ABSENT},
    {"inotify_init", ABSENT},
    {"inotify_init1", ABSENT},
    {"fanotify_init", ABSENT},
    {"userfaultfd", ABSENT},
    {"perf_event_open", ABSENT},
    {"bpf", ABSENT},
    {"add_key", ABSENT},
    {"request_key", ABSENT},
    {"keyctl", ABSENT},
    {"syslog", ABSENT},
    {"sync", IGNORED},
    {"syncfs", IGNORED},
};

int filter_write(int file) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (!filter)
        return ENOMEM;
    /* The calls of 32-bit programs have other numbers, and would pass every rule. */
    int result = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, ABSENT);
    for (const Rule *rule = RULES; !result && rule < RULES + sizeof RULES / sizeof *RULES; rule++)
        result = seccomp_rule_add_array(
            filter, rule->action, seccomp_syscall_resolve_name(rule->call),
            !!rule->conditions[0].op + !!rule->conditions[1].op, rule->conditions);
    if (!result)
        result = seccomp_export_bpf(filter, file);
    seccomp_release(filter);
    return -result;
}
