/* A migration's step in C runs once, and is stored with its migration or not at all. */
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "db/schema.h"
#include "db/sql.h"
#include "tests/db/fixture.h"

static const char *location;
static enum { SUCCEED, FAIL, CRASH, DAWDLE } conduct;

/* It leaves a digit in a counter, and so shows how often it ran and in which order. */
static void leave_digit(Store *upgrading, int digit) {
    sql_write_one(upgrading, "UPDATE site SET renames = 10 * renames + $1", ARGS(INT(digit)));
}

static void early_step(Store *upgrading) {
    sql_scalar(upgrading, "SELECT sure_at FROM site", NO_ARGS, 0); /* a later migration's column */
    leave_digit(upgrading, 1);
}

static void late_step(Store *upgrading) {
    leave_digit(upgrading, 2);
    sql_scalar(upgrading, "SELECT renames FROM site", NO_ARGS, 0); /* which sends that write */
    if (conduct == FAIL)
        store_fail(upgrading, "the step gave up");
    if (conduct == CRASH)
        raise(SIGKILL);
    if (conduct == DAWDLE)
        sleep(6); /* longer than a writer's transaction may otherwise sit idle */
}

static void declare_steps(void) {
    static const MigrationStep STEPS[] = {{10, late_step}, {3, early_step}, {0}};
    static const Schema SCHEMA = {.steps = STEPS};
    location = fixture_new_location();
    schema_add(&SCHEMA);
}

TestSuite(steps, .init = declare_steps, .fini = fixture_close);

static void expect_each_ran_once(void) {
    char error[STORE_ERROR_SIZE];
    conduct = SUCCEED;
    store_close(store);
    store = store_open(location, STORE_WRITER, error);
    cr_assert(store, "%s", error);
    store_begin(store);
    cr_expect_eq(sql_scalar(store, "SELECT renames FROM site", NO_ARGS, 0), 12);
    cr_assert(store_end(store), "%s", store_error(store));
}

static pid_t open_in_another_process(void) {
    pid_t child = fork();
    if (child == 0)
        _exit(!store_open(location, STORE_WRITER, (char[STORE_ERROR_SIZE]){0}));
    return child;
}

static int status_of(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

Test(steps, they_run_after_all_the_sql_in_order_and_never_again) {
    expect_each_ran_once();
    expect_each_ran_once();
}

Test(steps, one_that_fails_undoes_the_whole_upgrade) {
    char error[STORE_ERROR_SIZE];
    conduct = FAIL;
    cr_assert_null(store_open(location, STORE_WRITER, error));
    cr_expect_str_eq(error, "the step gave up");
    cr_expect_null(store_open(location, STORE_INSPECTOR, error));
    expect_each_ran_once();
}

Test(steps, so_does_a_crash_in_one) {
    conduct = CRASH;
    cr_assert(WIFSIGNALED(status_of(open_in_another_process())));
    expect_each_ran_once();
}

Test(steps, of_servers_that_start_together_one_runs_them_however_slowly) {
    if (!strstr(location, "://")) {
        fputs("skipped: a file has only one server\n", stderr);
        cr_skip_test();
    }
    conduct = DAWDLE;
    pid_t servers[] = {open_in_another_process(), open_in_another_process(),
                       open_in_another_process()};
    for (size_t i = 0; i < sizeof servers / sizeof *servers; i++)
        cr_expect_eq(status_of(servers[i]), 0);
    expect_each_ran_once();
}
