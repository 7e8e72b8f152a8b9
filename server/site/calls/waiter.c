/* A waiter subscribes to the hub before its call reads the present state, so no change can fall
 * between the two. Changes collect in its mailbox at the hub. The writer's thread only signals that
 * there are some; the waiter then runs on its call's own loop, in turn with other owners.
 *
 * A call may end at any moment, as when its client hangs up. A signal or a check of its token may
 * then still be on its way, so the waiter is freed only once the last of those has come back.
 *
 * When any of a player's tokens ends, each of their waiters asks the store whether it was its own.
 */
#include "server/site/calls/waiter.h"

#include <stdlib.h>

#include "api/openapi.h"
#include "common/memory.h"

/* Apart from its call, because tasks that are on their way may outlive that. */
typedef struct Waiter {
    Call *call; /* NULL once closed */
    Site *site;
    HttpLoop *loop;
    TopicKind topic;
    int errands; /* tasks that will come back after the close */

    Watcher watcher;
    Task news, next_turn;
    bool has_yielded;
    uint64_t owner, news_owner; /* in the readers' queue, and among the loop's deferred tasks */
    HttpTimer timer;
    int64_t tick_ms;
    Step on_news, on_timer, on_loss; /* NULL until the call has read the present state */
    bool lost;

    /* Checking that the token still stands. */
    PoolJob check;
    Task verdict;
    char token_hash[RECORD_DIGEST_SIZE];
    bool checking, check_again, token_ended;
} Waiter;

static void free_if_done(Waiter *waiter) {
    if (waiter->call || waiter->errands || waiter->checking || waiter->has_yielded)
        return;
    http_loop_release(waiter->loop);
    free(waiter);
}

/* The step may close the waiter, so this comes last. */
static void report(Waiter *waiter) {
    Step step = waiter->lost ? waiter->on_loss : waiter->on_news;
    if (step)
        step(waiter->call);
}

static void check_token(PoolJob *job, void *store) {
    Waiter *waiter = CONTAINER_OF(job, Waiter, check);
    Problem problem = {0};
    Reading reading = reading_begin(waiter->site, store, &problem);
    shared_release(reading_identity(&reading, waiter->token_hash));
    reading_end(&reading);
    waiter->token_ended = problem.code; /* in doubt too: a client can always come back */
    http_loop_post(waiter->loop, &waiter->verdict);
}

static void begin_check(Waiter *waiter) {
    waiter->check_again = waiter->checking;
    if (waiter->checking)
        return;
    waiter->checking = pool_submit(waiter->site->play_readers, &waiter->check, waiter->owner);
    waiter->lost |= !waiter->checking;
}

static void hear_verdict(Task *task) {
    Waiter *waiter = CONTAINER_OF(task, Waiter, verdict);
    waiter->checking = false;
    if (!waiter->call) {
        free_if_done(waiter);
        return;
    }
    waiter->lost |= waiter->token_ended;
    if (waiter->check_again && !waiter->lost)
        begin_check(waiter);
    report(waiter);
}

static void hear_news(Task *task) {
    Waiter *waiter = CONTAINER_OF(task, Waiter, news);
    if (!waiter->call) {
        waiter->errands--;
        free_if_done(waiter);
        return;
    }
    HubNotes notes = hub_acknowledge(waiter->site->hub, &waiter->watcher);
    waiter->lost |= notes.overflowed;
    if (notes.tokens_ended)
        begin_check(waiter);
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

/* The token was accepted before subscribing, and may have ended unheard since. An ended one leaves
 * the cache before the hub is told, so if it is still there, the news is yet to come. */
static void check_if_uncached(Waiter *waiter) {
    Identity *identity = cache_get(waiter->site->identities, waiter->token_hash);
    if (!identity)
        begin_check(waiter);
    shared_release(identity);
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
                       .owner = call_owner(call),
                       .news_owner = call_owner(call),
                       .timer.fire = fire,
                       .check.work = check_token,
                       .verdict.run = hear_verdict};
    memcpy(waiter->token_hash, call->token_hash, RECORD_DIGEST_SIZE);
    http_loop_hold(call->loop);
    hub_subscribe(call->site->hub, &waiter->watcher, topic,
                  topic == TOPIC_MATCH ? call->parameters[0] : call->caller->person.id);
    if (topic == TOPIC_PLAYER) {
        online_enter(call->site->online, call_player(call));
        check_if_uncached(waiter);
    }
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
    http_timer_stop(waiter->loop, &waiter->timer);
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

static void interrupt(void *context) {
    Call *call = context;
    if (call->waiter) /* else it has given up already, and is fetching its answer */
        call->waiter->on_timer(call);
}

void waiter_poll(Call *call, Step on_news, Step give_up) {
    arm(call->waiter, on_news, give_up, give_up,
        1000 * field_integer(call->query, "timeout_s", DEFAULT_TIMEOUT_S));
    http_on_interrupt(call->exchange, interrupt, call);
    report(call->waiter);
}

void waiter_follow(Call *call, Step on_news, Step on_tick, int64_t tick_ms, Step on_loss) {
    call->waiter->tick_ms = tick_ms;
    arm(call->waiter, on_news, on_tick, on_loss, tick_ms);
    report(call->waiter);
}
