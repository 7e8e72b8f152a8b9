/* A waiter subscribes to the hub before its call reads the present state, so no change can fall
 * between the two. Changes collect in its mailbox at the hub. The writer's thread only signals that
 * there are some; the waiter then runs on its call's own loop, in turn with other owners.
 *
 * A call may end at any moment, as when its client hangs up. A signal may then still be on its way,
 * so the waiter is freed only once that has come back. */
#include "server/site/calls/waiter.h"

#include <stdlib.h>

#include "api/openapi.h"
#include "common/memory.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/token_watch.h"

/* Apart from its call, because tasks that are on their way may outlive that. */
typedef struct Waiter {
    Call *call; /* NULL once closed */
    Site *site;
    HttpLoop *loop;
    TopicKind topic;
    bool is_looking; /* it counts in the site's `looking` */
    int errands;     /* tasks that will come back after the close */

    Watcher watcher;
    Task news, next_turn;
    bool has_yielded;
    uint64_t news_owner; /* among the loop's deferred tasks */
    HttpTimer timer;
    int64_t tick_ms;
    Step on_news, on_timer, on_loss; /* NULL until the call has read the present state */
    bool lost;                       /* it has missed changes, or is a poll whose time is up */
    TokenWatch *token; /* only for a poll: a stream has its watch from answer_stream */
} Waiter;

static void free_if_done(Waiter *waiter) {
    if (waiter->call || waiter->errands || waiter->has_yielded)
        return;
    http_loop_release(waiter->loop);
    free(waiter);
}

static void refuse(Call *call) {
    call->problem = *token_watch_refusal(call->waiter->token);
    answer_problem(call);
}

/* NULL until the call has read the present state, and while its token is in doubt. */
static Step next_step(const Waiter *waiter) {
    if (token_watch_refusal(waiter->token))
        return refuse;
    if (token_watch_is_in_doubt(waiter->token))
        return NULL;
    return waiter->lost ? waiter->on_loss : waiter->on_news;
}

/* The step may close the waiter, so this comes last. */
static void report(Waiter *waiter) {
    Step step = next_step(waiter);
    if (step)
        step(waiter->call);
}

static void hear_news(Task *task) {
    Waiter *waiter = CONTAINER_OF(task, Waiter, news);
    if (!waiter->call) {
        waiter->errands--;
        free_if_done(waiter);
        return;
    }
    waiter->lost |= hub_acknowledge(waiter->site->hub, &waiter->watcher);
    report(waiter);
}

static void defer_news(Task *task) {
    Waiter *waiter = CONTAINER_OF(task, Waiter, news);
    task->run = hear_news;
    http_loop_defer(waiter->loop, task, waiter->news_owner);
}

static void signal_loop(Watcher *watcher) {
    Waiter *waiter = CONTAINER_OF(watcher, Waiter, watcher);
    waiter->news.run = defer_news;
    http_loop_post(waiter->loop, &waiter->news);
}

static void fire(HttpTimer *timer) {
    Waiter *waiter = CONTAINER_OF(timer, Waiter, timer);
    if (waiter->tick_ms)
        http_timer_start(waiter->loop, timer, waiter->tick_ms);
    waiter->on_timer(waiter->call);
}

void waiter_open(Call *call, TopicKind topic) {
    counter_add(&call->site->metrics.waiters, 1);
    Waiter *waiter = call->waiter = memory_new(sizeof *waiter);
    call->close_waiter = waiter_close;
    *waiter = (Waiter){call,
                       call->site,
                       call->loop,
                       topic,
                       .watcher.signal = signal_loop,
                       .news_owner = call_owner(call),
                       .timer.fire = fire};
    http_loop_hold(call->loop);
    hub_subscribe(call->site->hub, &waiter->watcher, topic,
                  topic == TOPIC_MATCH ? call->parameters[0] : call->caller->person.id);
    if (topic != TOPIC_PLAYER)
        return;
    online_enter(call->site->online, call_player(call));
    waiter->is_looking = call->site->looking && !field_bool(call->query, "hidden", false);
    if (waiter->is_looking)
        online_enter(call->site->looking, call_player(call));
}

/* Whoever waits is present: for a match from matchmaking, and against a forfeit. */
static void mark_presence(const Waiter *waiter,
                          void (*mark)(Presence *, int64_t key, int64_t now_ms)) {
    const Call *call = waiter->call;
    Site *site = waiter->site;
    int64_t now_ms = play_clock_now_ms(site->clock);
    if (call->caller)
        mark(&site->seen_players, call_player(call), now_ms);
    if (waiter->topic == TOPIC_MATCH)
        mark(&site->seen_matches, call->match->record.key, now_ms);
}

void waiter_close(Call *call) {
    Waiter *waiter = call->waiter;
    if (!waiter)
        return;
    if (waiter->on_news)
        mark_presence(waiter, presence_leave);
    if (waiter->topic == TOPIC_PLAYER)
        online_leave(call->site->online, call_player(call));
    if (waiter->is_looking)
        online_leave(call->site->looking, call_player(call));
    http_timer_stop(waiter->loop, &waiter->timer);
    token_watch_close(waiter->token);
    waiter->errands += hub_unsubscribe(waiter->site->hub, &waiter->watcher);
    counter_add(&call->site->metrics.waiters, -1);
    call->waiter = NULL;
    waiter->call = NULL;
    free_if_done(waiter);
}

static void go_on(Task *task) {
    Waiter *waiter = CONTAINER_OF(task, Waiter, next_turn);
    waiter->has_yielded = false;
    if (waiter->call)
        report(waiter);
    else
        free_if_done(waiter);
}

void waiter_yield(Call *call) {
    Waiter *waiter = call->waiter;
    if (waiter->has_yielded)
        return;
    waiter->has_yielded = true;
    waiter->next_turn.run = go_on;
    http_loop_defer(waiter->loop, &waiter->next_turn, waiter->news_owner);
}

Snapshot *waiter_take(Call *call) {
    return hub_take(call->site->hub, &call->waiter->watcher);
}

/* All spectators of a match share one turn, so that no crowd stands before anybody who plays. */
static void join_spectators(Waiter *waiter) {
    const Call *call = waiter->call;
    if (waiter->topic == TOPIC_MATCH &&
        !match_seat_of(&call->match->record.match, call_player(call)))
        waiter->news_owner = (uint64_t)call->match->record.key | UINT64_C(1) << 62;
}

static void arm(Waiter *waiter, Step on_news, Step on_timer, Step on_loss, int64_t delay_ms) {
    waiter->call->has_waited = true;
    waiter->on_news = on_news;
    waiter->on_timer = on_timer;
    waiter->on_loss = on_loss;
    mark_presence(waiter, presence_enter);
    join_spectators(waiter);
    http_timer_start(waiter->loop, &waiter->timer, delay_ms);
}

static void hear_of_token(Call *call) {
    report(call->waiter);
}

static void stop_waiting(Call *call) {
    call->waiter->lost = true;
    report(call->waiter);
}

static void interrupt(void *context) {
    Call *call = context;
    if (call->waiter) /* else it has given up already, and is fetching its answer */
        stop_waiting(call);
}

void waiter_poll(Call *call, Step on_news, Step give_up) {
    call->waiter->token = token_watch_open(call, hear_of_token);
    arm(call->waiter, on_news, stop_waiting, give_up,
        1000 * field_integer(call->query, "timeout_s", DEFAULT_TIMEOUT_S));
    http_on_interrupt(call->exchange, interrupt, call);
    report(call->waiter);
}

void waiter_follow(Call *call, Step on_news, Step on_tick, int64_t tick_ms, Step on_loss) {
    call->waiter->tick_ms = tick_ms;
    arm(call->waiter, on_news, on_tick, on_loss, tick_ms);
    report(call->waiter);
}
