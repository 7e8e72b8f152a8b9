#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "common/now.h"
#include "tests/http/site.h"

TestSuite(waiting, .init = site_limit_time, .fini = site_stop);

Test(waiting, a_released_poll_keeps_its_connection_and_is_not_interrupted) {
    site_start((HttpConfig){0});
    int fd = site_connect();
    for (int i = 0; i < 3; i++) {
        client_get(fd, "/poll");
        EVENTUALLY(site.waiting_count == 1);
        site_release();
        cr_assert_eq(client_read_reply(fd).status, 200);
        EVENTUALLY(site.waiting_count == 0);
    }
    close(fd);
    EVENTUALLY(http_server_connection_count(site.server) == 0);
    cr_assert_eq(site.interrupted_count, 0);
}

Test(waiting, a_hang_up_interrupts_a_poll_once) {
    site_start((HttpConfig){0});
    int fd = site_get("/poll");
    EVENTUALLY(site.waiting_count == 1);
    close(fd);
    EVENTUALLY(http_server_connection_count(site.server) == 0);
    cr_assert_eq(site.interrupted_count, 1);
}

Test(waiting, an_exchange_outlives_a_client_that_resets) {
    site_start((HttpConfig){0});
    int fd = site_get("/park");
    EVENTUALLY(site.waiting_count == 1);
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    close(fd);
    usleep(50 * 1000);
    cr_assert_eq(http_server_connection_count(site.server), 1);
    site_release();
    EVENTUALLY(http_server_connection_count(site.server) == 0);
}

static HttpExchange *_Atomic kept;

static void keep(HttpExchange *exchange) {
    kept = exchange;
}

static int start_with_kept_exchange(void) {
    site.custom = keep;
    site_start((HttpConfig){0});
    int fd = site_get("/custom");
    EVENTUALLY(kept);
    return fd;
}

static void answer_interrupted(void *context) {
    site.interrupted_count++;
    site_answer(context, 503, "");
}

static void ask_for_interrupt(Task *task) {
    (void)task;
    http_on_interrupt(kept, answer_interrupted, kept);
}

Test(waiting, an_interrupt_asked_for_after_the_hang_up_still_comes) {
    static Task task = {.run = ask_for_interrupt};
    close(start_with_kept_exchange());
    http_loop_post(http_loop_of(kept), &task);
    EVENTUALLY(site.interrupted_count == 1);
}

enum { POSTER_COUNT = 4, POSTS_EACH = 20000 };

static Task posts[POSTER_COUNT][POSTS_EACH];
static atomic_int run_counts[POSTER_COUNT], out_of_order_count;

static void note_post(Task *task) {
    size_t index = ((uintptr_t)task - (uintptr_t)posts) / sizeof *task;
    out_of_order_count += (size_t)run_counts[index / POSTS_EACH]++ != index % POSTS_EACH;
}

static void *post_all(void *argument) {
    Task *tasks = argument;
    for (int i = 0; i < POSTS_EACH; i++) {
        tasks[i].run = note_post;
        http_loop_post(http_loop_of(kept), &tasks[i]);
    }
    return NULL;
}

Test(waiting, tasks_from_many_threads_all_run_in_order) {
    static Task finish = {.run = ask_for_interrupt};
    start_with_kept_exchange();
    pthread_t posters[POSTER_COUNT];
    for (int i = 0; i < POSTER_COUNT; i++)
        pthread_create(&posters[i], NULL, post_all, posts[i]);
    for (int i = 0; i < POSTER_COUNT; i++) {
        pthread_join(posters[i], NULL);
        EVENTUALLY(run_counts[i] == POSTS_EACH);
    }
    http_loop_post(http_loop_of(kept), &finish);
    cr_assert_eq(out_of_order_count, 0);
}

enum { TIMER_COUNT = 300 };

static struct Alarm {
    HttpTimer timer;
    int64_t earliest_ms;
    int fired_count;
} alarms[TIMER_COUNT];
static int64_t last_due_ms;
static int wrong_count;

static void note_alarm(HttpTimer *timer) {
    struct Alarm *alarm = CONTAINER_OF(timer, struct Alarm, timer);
    wrong_count += timer->due_ms < last_due_ms || now_steady_ms() < alarm->earliest_ms;
    last_due_ms = timer->due_ms;
    alarm->fired_count++;
}

static void answer_kept(HttpTimer *timer) {
    (void)timer;
    site_answer(kept, 200, "");
}

static void set_alarm(HttpLoop *loop, int index, int delay_ms) {
    alarms[index].timer.fire = note_alarm;
    alarms[index].earliest_ms = now_steady_ms() + delay_ms;
    http_timer_start(loop, &alarms[index].timer, delay_ms);
}

static void set_alarms(HttpExchange *exchange) {
    static HttpTimer last = {.fire = answer_kept};
    HttpLoop *loop = http_loop_of(exchange);
    kept = exchange;
    for (int i = 0; i < TIMER_COUNT; i++)
        set_alarm(loop, i, i * 37 % 100);
    for (int i = 0; i < TIMER_COUNT; i += 3) {
        set_alarm(loop, i + 1, i * 53 % 100);
        http_timer_stop(loop, &alarms[i].timer);
        http_timer_stop(loop, &alarms[i].timer);
    }
    http_timer_start(loop, &last, 110);
}

Test(waiting, timers_fire_once_in_order_and_never_early_unless_stopped) {
    site.custom = set_alarms;
    site_start((HttpConfig){0});
    client_read_reply(site_get("/custom"));
    site_stop();
    cr_assert_eq(wrong_count, 0);
    for (int i = 0; i < TIMER_COUNT; i++)
        cr_assert_eq(alarms[i].fired_count, i % 3 != 0, "timer %d", i);
}

static void tell_signal_mask(HttpExchange *exchange) {
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    bool deaf = sigismember(&blocked, SIGTERM) && sigismember(&blocked, SIGPIPE);
    site_answer(exchange, 200, deaf ? "blocked" : "open");
}

Test(waiting, signals_are_blocked_in_loops_and_only_there) {
    site.custom = tell_signal_mask;
    site_start((HttpConfig){0});
    Reply reply = client_read_reply(site_get("/custom"));
    cr_assert_str_eq(reply.body, "blocked");
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    cr_assert_not(sigismember(&blocked, SIGTERM));
}
