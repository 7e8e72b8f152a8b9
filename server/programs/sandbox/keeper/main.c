/* The keeper: the first process in a sandbox, which starts the program, and then times it, bounds
 * it, and stops it as soon as it has answered. orders.h says how it is spoken to.
 *
 * It is an executable of its own, which morpion carries inside itself. It links only the C library,
 * so it starts at once. Being inside has these gains:
 *  - Linux lets nothing in the sandbox signal its first process, and kills all there when that
 *    ends. It ends when its socket does, so however morpion dies, nothing outlives it.
 *  - It times and bounds the program even while morpion is stopped or slow.
 *  - It runs on the program's core, so a flood of output takes nothing from any other program.
 *
 * There are no control groups to lean on. It looks at the program every 10 ms or so instead. */
#include <errno.h>
#include <grp.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "common/now.h"
#include "server/programs/sandbox/keeper/child.h"
#include "server/programs/sandbox/keeper/watch.h"

enum {
    SHORTEST_LOOK_US = 5000,
    EXIT_PATIENCE_US = 1000000, /* for a program that has closed its output */
    DYING_US = 100000,          /* how long one may take to die of a thread that it is refused */
    PROBE_US = 200000,
    LONGEST_WAIT_US = 1000000, /* a longer gap between looks is a pause, which starves nobody */
};

typedef struct {
    Child child;
    int deaths; /* readable when a child has ended */
    Watch watch;
    Census census, earlier;
    Meter meter;
    Tail log;
    LineReader reader;
    char line[PROGRAM_LINE_SIZE];
    Report fate; /* REPORT_READY while it lives */
    int64_t machine_kills;
    int64_t crowded_until_us; /* on the meter: a crash before then is put down to its threads */

    /* The present run, or the last. */
    Order order;
    int64_t end_us;    /* on the meter */
    int64_t looked_us; /* on the steady clock */
    bool was_needed;   /* since then the program has written, and so may have waited for us */
} Keeper;

static bool is_dead(const Keeper *keeper) {
    return keeper->fate.kind != REPORT_READY;
}

static void end_program(Keeper *keeper, ReportKind why) {
    kill(-1, SIGKILL);
    if (!is_dead(keeper))
        keeper->fate.kind = why;
}

static void meet_trouble(Keeper *keeper, const char *what, int failure) {
    if (!is_dead(keeper))
        snprintf(keeper->fate.text, sizeof keeper->fate.text, "%s: %s", what, strerror(failure));
    end_program(keeper, REPORT_TROUBLE);
}

/* Only what is there now, since the program may write on. */
static void drain_errors(Keeper *keeper) {
    int left = 0;
    ioctl(keeper->child.errors, FIONREAD, &left);
    for (ssize_t size; left > 0 && (size = tail_read(&keeper->log, keeper->child.errors)) > 0;)
        left -= (int)size;
}

_Noreturn static void leave(Keeper *keeper) {
    static char text[SANDBOX_LOG_SIZE];
    kill(-1, SIGKILL);
    drain_errors(keeper);
    _exit(write(SLOT_LOG, text, tail_copy(&keeper->log, text, sizeof text)) < 0);
}

static Order receive_order(Keeper *keeper) {
    Order order;
    if (recv(SLOT_ORDERS, &order, sizeof order, 0) != sizeof order)
        leave(keeper);
    return order;
}

static void send_report(Keeper *keeper, ReportKind kind) {
    Report report = keeper->fate;
    report.kind = kind;
    report.charged_us = meter_charged_us(&keeper->meter);
    if (kind == REPORT_LINE)
        memcpy(report.text, keeper->line, sizeof report.text);
    if (send(SLOT_ORDERS, &report, sizeof report, MSG_NOSIGNAL) < 0)
        leave(keeper);
}

/* Returns the time since the census before. */
static Interval take_census(Keeper *keeper, bool is_stopped) {
    int64_t now_us = now_steady_us();
    Interval interval = {now_us - keeper->looked_us};
    keeper->looked_us = now_us;
    Census spare = keeper->earlier;
    keeper->earlier = keeper->census;
    keeper->census = spare;
    if (!census_take(&keeper->census, &keeper->earlier, is_stopped))
        meet_trouble(keeper, "cannot read /proc", errno);
    census_compare(&keeper->earlier, &keeper->census, &interval);
    return interval;
}

static void enforce_bounds(Keeper *keeper) {
    ReportKind verdict = watch_check(&keeper->watch, &keeper->census);
    if (verdict != REPORT_READY)
        end_program(keeper, verdict);
}

/* At a program that runs, or has just been stopped. */
static void look(Keeper *keeper, bool is_last) {
    Interval interval = take_census(keeper, is_last);
    if (keeper->was_needed)
        interval.waited_us += keeper->census.keeper_waited_us - keeper->earlier.keeper_waited_us;
    keeper->was_needed = false;
    interval.ends_busy = !is_last && census_is_busy(&keeper->census);
    meter_add(&keeper->meter, interval);
    if (watch_may_have_missed_threads(&keeper->watch, &keeper->earlier, &keeper->census))
        keeper->crowded_until_us = meter_charged_us(&keeper->meter) + DYING_US;
    enforce_bounds(keeper);
}

/* Between runs, it is charged only for work. There is next to none, unless a system call goes on.
 */
static void look_at_rest(Keeper *keeper) {
    meter_add(&keeper->meter, (Interval){.cpu_us = take_census(keeper, true).cpu_us});
}

/* Orphans come to us too. */
static void reap(Keeper *keeper) {
    struct signalfd_siginfo told;
    if (read(keeper->deaths, &told, sizeof told) < 0)
        return;
    int status;
    for (pid_t id; (id = waitpid(-1, &status, WNOHANG | __WALL)) > 0;)
        if (id == keeper->child.id && !is_dead(keeper) && !keeper->fate.has_ended) {
            keeper->fate.has_ended = true;
            keeper->fate.wait_status = status;
        }
}

/* After the look that follows the program's own end. Which bound it died of, if any, is a guess.
 * It has lost anyway, so a wrong one changes only the wording. */
static void judge_end(Keeper *keeper) {
    int status = keeper->fate.wait_status, failure = child_failure(&keeper->child);
    drain_errors(keeper);
    if (failure)
        meet_trouble(keeper, "cannot start it", failure);
    else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL &&
             census_machine_kills() != keeper->machine_kills)
        meet_trouble(keeper, "the machine killed it", ENOMEM);
    else if (status == 0)
        end_program(keeper, REPORT_ENDED);
    else if (meter_charged_us(&keeper->meter) < keeper->crowded_until_us)
        end_program(keeper, REPORT_OVER_PROCESSES);
    else
        end_program(keeper, watch_read_last_words(&keeper->watch, &keeper->log));
}

static void move_to_core(Keeper *keeper, int core) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    if (sched_setaffinity(0, sizeof only, &only) != 0)
        meet_trouble(keeper, "cannot use its core", errno);
    for (int i = 0; i < keeper->census.count; i++)
        sched_setaffinity(keeper->census.threads[i].id, sizeof only, &only);
}

static void set_budget(Keeper *keeper, int64_t budget_us) {
    keeper->end_us =
        budget_us == NO_BUDGET ? NO_BUDGET : meter_charged_us(&keeper->meter) + budget_us;
}

static void resume(Keeper *keeper, Order order) {
    set_budget(keeper, order.budget_us);
    look_at_rest(keeper);
    if (order.run == 1)
        watch_begin(&keeper->watch);
    if (order.core != keeper->order.core)
        move_to_core(keeper, (int)order.core);
    keeper->order = order;
    kill(-keeper->child.id, SIGCONT);
    keeper->looked_us = now_steady_us();
}

/* Looks come at uneven times, or a program could arrange to be busy at just those. */
static int64_t plan_look_us(const Keeper *keeper) {
    int64_t gap_us = SHORTEST_LOOK_US + random() % (LONGEST_LOOK_US - SHORTEST_LOOK_US);
    int64_t left_us = keeper->end_us - meter_charged_us(&keeper->meter);
    return keeper->looked_us + MIN(gap_us, MAX(left_us, 1000));
}

static void read_output(Keeper *keeper, short events) {
    if (line_read_more(&keeper->reader, keeper->child.output) || !(events & POLLHUP))
        return;
    keeper->child.output = -1;
    keeper->end_us = MIN(keeper->end_us, meter_charged_us(&keeper->meter) + EXIT_PATIENCE_US);
}

/* Waits for one round of events, and deals with them. False if the program wrote no output. */
static bool attend(Keeper *keeper, int64_t timeout_us) {
    Child *child = &keeper->child;
    enum { ORDERS, OUTPUT, ERRORS, DEATHS, COUNT };
    struct pollfd watched[COUNT] = {{SLOT_ORDERS, POLLIN},
                                    {child->output, POLLIN},
                                    {child->errors, POLLIN},
                                    {keeper->deaths, POLLIN}};
    ppoll(watched, COUNT, &(struct timespec){.tv_nsec = MAX(timeout_us, 0) * 1000}, NULL);
    if (watched[ORDERS].revents)
        set_budget(keeper, receive_order(keeper).budget_us);
    if (watched[OUTPUT].revents)
        read_output(keeper, watched[OUTPUT].revents);
    if (watched[ERRORS].revents && tail_read(&keeper->log, child->errors) == 0)
        child->errors = -1;
    if (watched[DEATHS].revents)
        reap(keeper);
    keeper->was_needed |= watched[OUTPUT].revents || watched[ERRORS].revents;
    return watched[OUTPUT].revents;
}

static bool is_starved(const Keeper *keeper, int64_t passed_us, int64_t charged_us) {
    return keeper->end_us != NO_BUDGET &&
           passed_us - charged_us > MAX(STARVED_US, STARVED_TIMES * charged_us);
}

/* A program can starve itself, by giving way whenever it gets the core, and so have a lost game
 * played again. We compete with it for a moment, to see whether the core is to be had. */
static bool starves_itself(Keeper *keeper) {
    int64_t its_us = -meter_charged_us(&keeper->meter);
    int64_t ours_us = -now_read_us(CLOCK_PROCESS_CPUTIME_ID);
    while (now_steady_us() < keeper->looked_us + PROBE_US)
        continue;
    ours_us += now_read_us(CLOCK_PROCESS_CPUTIME_ID);
    keeper->was_needed = true;
    look(keeper, false);
    its_us += meter_charged_us(&keeper->meter);
    return ours_us > PROBE_US / STARVED_TIMES && ours_us > STARVED_TIMES * its_us &&
           keeper->meter.open.ends_busy;
}

/* Lets the program run until there is something to report. REPORT_ENDED is any death. */
static ReportKind follow(Keeper *keeper) {
    int64_t began_us = meter_charged_us(&keeper->meter), passed_us = 0;
    for (int64_t look_us = plan_look_us(keeper); !is_dead(keeper);) {
        if (line_take(&keeper->reader, keeper->line))
            return REPORT_LINE;
        if (keeper->fate.has_ended) {
            /* It may have answered just before. Its children must not write on meanwhile. */
            kill(-keeper->child.id, SIGSTOP);
            if (attend(keeper, 0))
                continue;
            break;
        }
        int64_t now_us = now_steady_us();
        if (now_us < look_us) {
            attend(keeper, look_us - now_us);
            continue;
        }
        /* If we are late, it is not asleep for want of an answer. */
        if (attend(keeper, 0) && line_take(&keeper->reader, keeper->line))
            return REPORT_LINE;
        if (keeper->fate.has_ended)
            continue;
        passed_us += MIN(now_us - keeper->looked_us, LONGEST_WAIT_US);
        look(keeper, false);
        int64_t charged_us = meter_charged_us(&keeper->meter);
        if (charged_us >= keeper->end_us)
            return keeper->child.output < 0 && !keeper->watch.is_build ? REPORT_MUTE
                                                                       : REPORT_OUT_OF_TIME;
        if (is_starved(keeper, passed_us, charged_us - began_us)) {
            if (!starves_itself(keeper))
                return REPORT_STARVED;
            keeper->meter.settled_us += passed_us - (charged_us - began_us);
        }
        look_us = plan_look_us(keeper);
    }
    return REPORT_ENDED;
}

static ReportKind run(Keeper *keeper, Order order) {
    resume(keeper, order);
    ReportKind kind = follow(keeper);
    kill(-keeper->child.id, SIGSTOP);
    if (is_dead(keeper))
        return keeper->fate.kind;
    look(keeper, true);
    if (kind == REPORT_ENDED)
        judge_end(keeper);
    return is_dead(keeper) ? keeper->fate.kind : kind;
}

/* A stop does not interrupt every system call, and one that goes on can fill the memory. */
static void watch_until_still(Keeper *keeper) {
    struct pollfd orders = {SLOT_ORDERS, POLLIN};
    for (bool is_busy = true;
         is_busy && !is_dead(keeper) && poll(&orders, 1, LONGEST_LOOK_US / 1000) == 0;) {
        look_at_rest(keeper);
        is_busy = census_is_busy(&keeper->census);
        enforce_bounds(keeper);
    }
}

/* No limit on processes binds root. */
static bool give_up_root(void) {
    return getuid() != 0 ||
           (setgroups(0, NULL) == 0 && setgid(SANDBOX_USER) == 0 && setuid(SANDBOX_USER) == 0);
}

static bool make_room(Census *census, const Bounds *bounds) {
    census->room = bounds->processes + 1;
    return (census->threads = calloc((size_t)census->room, sizeof *census->threads));
}

static void prepare(Keeper *keeper, char *const words[]) {
    const Bounds *bounds = &keeper->watch.bounds;
    for (int slot = SLOT_GUARD; slot < SLOT_COUNT; slot++)
        ioctl(slot, FIOCLEX);
    sigset_t deaths;
    sigemptyset(&deaths);
    sigaddset(&deaths, SIGCHLD);
    /* The program is the same user, so it could otherwise open our memory and descriptors. */
    if (!give_up_root() || prctl(PR_SET_DUMPABLE, 0) != 0) {
        meet_trouble(keeper, "cannot give up rights", errno);
        return;
    }
    if (access(SANDBOX_FOLDER, R_OK | X_OK) != 0) {
        meet_trouble(keeper, "cannot read its folder", errno);
        return;
    }
    if (sigprocmask(SIG_BLOCK, &deaths, NULL) != 0 ||
        (keeper->deaths = signalfd(-1, &deaths, SFD_CLOEXEC | SFD_NONBLOCK)) < 0 ||
        !census_prepare(bounds->processes + 1) || !make_room(&keeper->census, bounds) ||
        !make_room(&keeper->earlier, bounds)) {
        meet_trouble(keeper, "cannot prepare", errno);
        return;
    }
    int failure = child_start(&keeper->child, words, bounds, keeper->watch.is_build);
    if (failure)
        meet_trouble(keeper, "cannot start a process", failure);
    /* Its stopping and going on are no news. */
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP}, NULL);
    srandom((unsigned)now_steady_us());
    keeper->machine_kills = census_machine_kills();
    take_census(keeper, true);
}

int main(int argc, char **argv) {
    enum { MEMORY = 1, PROCESSES, FILES, PURPOSE, COMMAND };
    static Keeper keeper = {.child = {.output = -1, .errors = -1}, .order.core = -1};
    /* Anywhere else, it would kill every process of its user. */
    if (getpid() != 1 || argc <= COMMAND)
        return EXIT_FAILURE;
    keeper.watch = (Watch){{atoi(argv[MEMORY]), atoi(argv[PROCESSES]), atoi(argv[FILES])},
                           !strcmp(argv[PURPOSE], "build")};
    prepare(&keeper, argv + COMMAND);
    send_report(&keeper, keeper.fate.kind);
    for (int64_t last_run = 0;;) {
        Order order = receive_order(&keeper);
        if (order.run == last_run) /* it has crossed our report */
            continue;
        last_run = order.run;
        send_report(&keeper, is_dead(&keeper) ? keeper.fate.kind : run(&keeper, order));
        watch_until_still(&keeper);
    }
}
