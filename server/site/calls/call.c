#include "server/site/calls/call.h"

#include <stdlib.h>

#include "common/memory.h"
#include "db/players.h"
#include "db/tokens.h"
#include "server/base/log.h"

static void arrive(Task *task) {
    Call *call = CONTAINER_OF(task, Call, homeward);
    (call->problem.code ? call->on_problem : call->then)(call);
}

/* A shared view may let a thousand calls come home at once. */
static void arrive_in_turn(Task *task) {
    Call *call = CONTAINER_OF(task, Call, homeward);
    task->run = arrive;
    http_loop_defer(call->loop, task, call_owner(call));
}

Call *call_new(const Service *service, HttpExchange *exchange, Step on_problem) {
    Call *call = memory_resize(NULL, sizeof *call);
    int64_t awake_ms = play_clock_awake_ms(service->site->clock);
    *call = (Call){.service = service,
                   .site = service->site,
                   .exchange = exchange,
                   .loop = http_loop_of(exchange),
                   .arrived_ms = play_clock_at(service->site->clock, awake_ms),
                   .arrived_awake_ms = awake_ms - http_loop_lag_ms(http_loop_of(exchange)),
                   .began_us = now_steady_us(),
                   .status = 200,
                   .on_problem = on_problem,
                   .homeward.run = arrive};
    return call;
}

static void drop_state(Call *call) {
    if (call->state.clear)
        call->state.clear(call);
    free(call->state.bytes);
}

void call_free(Call *call) {
    if (call->waiter)
        call->close_waiter(call);
    arrivals_leave(&call->site->arrivals, &call->arrival);
    if (call->place)
        limiter_leave(call->site->limiter, call->place);
    drop_state(call);
    free(call->block_stream);
    free(call->receipt);
    buffer_free(&call->out);
    shared_release(call->shared_out);
    call_hold_for_client(call, 0);
    shared_release(call->match);
    shared_release(call->caller);
    json_decref(call->body);
    json_decref(call->query);
    free(call);
}

void *call_new_state(Call *call, const char *type, size_t size, Step clear) {
    drop_state(call);
    call->state.type = type;
    call->state.clear = clear;
    return call->state.bytes = memory_new(size);
}

void *call_state(const Call *call, const char *type) {
    const char *made = call->state.type;
    if (made != type && (!made || strcmp(made, type) != 0)) {
        log_line("a step asked for a %s, but its call has %s", type, made ? made : "no state");
        abort();
    }
    return call->state.bytes;
}

bool call_refuse_access(Call *call) {
    const char *need = "a player's token, which POST /v1/players gives";
    if (call->route->access == ACCESS_ADMIN)
        need = "the server's admin token (see --admin-token)";
    if (call->route->access == ACCESS_MODERATOR_OR_ADMIN)
        need = "a moderator's token, or the server's admin token (see --admin-token)";
    return problem_set(&call->problem, call->token ? PROBLEM_FORBIDDEN : PROBLEM_UNAUTHORIZED,
                       "This needs %s. Send it as Authorization: Bearer TOKEN.", need);
}

bool call_hold_for_client(Call *call, size_t size) {
    int64_t more = (int64_t)size - call->charged;
    call->charged = (int64_t)size;
    return !more || budget_charge(call->service->unsent, more);
}

Address call_client_address(const Call *call) {
    return address_of_client(http_request(call->exchange)->peer,
                             http_header(call->exchange, "X-Forwarded-For"),
                             &call->service->trusted_proxies);
}

uint64_t call_owner(Call *call) {
    if (call->caller || call->is_admin)
        return (uint64_t)call_player(call);
    if (!call->address_owner) /* kept, since a stream outlives its request */
        call->address_owner = address_as_owner(call_client_address(call));
    return call->address_owner;
}

void call_set_match(Call *call, Snapshot *match) {
    Snapshot *last = call->match;
    call->match = shared_hold(match);
    shared_release(last);
}

static void go_home(Call *call) {
    http_loop_post(call->loop, &call->homeward);
}

static void refuse(Call *call) {
    problem_set(&call->problem, PROBLEM_OVERLOADED,
                "The server has too much of this work queued, and %s. Try again shortly.",
                call->may_have_written ? "cannot show what it has stored" : "did nothing");
    go_home(call);
}

static void submit(Call *call, Pool *pool, void (*work)(PoolJob *, void *), Step then) {
    call->then = then;
    call->pool_job.work = work;
    if (!pool_submit(pool, &call->pool_job, call_owner(call)))
        refuse(call);
}

static void run_read(PoolJob *job, void *store) {
    Call *call = CONTAINER_OF(job, Call, pool_job);
    Reading reading = reading_begin(call->site, store, &call->problem);
    call->read(call, &reading);
    reading_end(&reading);
    go_home(call);
}

void call_read(Call *call, void (*read)(Call *, Reading *), Step then) {
    call->read = read;
    call->homeward.run = arrive_in_turn;
    submit(call, call->site->readers, run_read, then);
}

void call_read_for_play(Call *call, void (*read)(Call *, Reading *), Step then) {
    call->read = read;
    submit(call, call->site->play_readers, run_read, then);
}

static void run_compute(PoolJob *job, void *worker) {
    Call *call = CONTAINER_OF(job, Call, pool_job);
    call->compute(call, worker);
    go_home(call);
}

void call_compute(Call *call, Pool *pool, void (*compute)(Call *, void *worker), Step then) {
    call->compute = compute;
    submit(call, pool, run_compute, then);
}

/* The caller may have lost their token, or their place as a moderator, while the call was queued.
 */
static bool may_still_write(Call *call, Txn *txn) {
    if (!call->caller)
        return true;
    if (call->route->takes_suspended)
        return store_find_token(txn->store, call->token_hash, &(TokenRecord){0}) ||
               problem_set(&call->problem, PROBLEM_UNAUTHORIZED, "This token has just been ended.");
    if (!txn_token_stands(txn, &call->caller->token))
        return false;
    PlayerRecord player;
    if (call->moderates && !call->route->is_play)
        call->moderates =
            store_load_player(txn->store, call_player(call), &player) && player.moderator;
    return call->moderates || call->route->access != ACCESS_MODERATOR_OR_ADMIN ||
           call_refuse_access(call);
}

static void run_write(Write *write, Txn *txn) {
    Call *call = CONTAINER_OF(write, Call, write_job);
    /* What an earlier try has left. */
    call->status = 200;
    call_set_match(call, NULL);
    buffer_free(&call->out);
    free(call->receipt);
    call->receipt = NULL;
    if (may_still_write(call, txn))
        call->write(call, txn);
}

static void end_write(Write *write) {
    Call *call = CONTAINER_OF(write, Call, write_job);
    call->may_have_written |= write->may_be_stored;
    go_home(call);
}

void call_write(Call *call, void (*write)(Call *, Txn *), Step then) {
    call->write = write;
    call->then = then;
    call->write_job = (Write){run_write,        end_write,
                              &call->problem,   call->route->is_play ? LANE_PLAY : LANE_OTHER,
                              call_owner(call), call->arrived_awake_ms};
    if (call->route->is_play)
        http_expect_answer_soon(call->exchange);
    if (!writer_submit(call->site->writer, &call->write_job))
        refuse(call);
}

void call_in_turn(Call *call, Step then) {
    call->then = then;
    arrive_in_turn(&call->homeward);
}

static void wake(HttpTimer *timer) {
    Call *call = CONTAINER_OF(timer, Call, timer);
    call->then(call);
}

void call_later(Call *call, int64_t delay_ms, Step then) {
    call->then = then;
    call->timer.fire = wake;
    http_timer_start(call->loop, &call->timer, delay_ms);
}

static void end_catch_up(CatchUp *catch_up) {
    go_home(CONTAINER_OF(catch_up, Call, catch_up));
}

void call_catch_up(Call *call, Step then) {
    call->then = then;
    call->catch_up = (CatchUp){.done = end_catch_up, .problem = &call->problem};
    follower_catch_up(call->site->follower, &call->catch_up);
}

static void read_match(Call *call, Reading *reading) {
    call->match = reading_match(reading, call->parameters[0]);
}

void call_load_match(Call *call, Step then) {
    shared_release(call->match);
    call->match = snapshot_from_cache(call->site->matches, call->parameters[0]);
    if (call->match)
        then(call);
    else
        call_read_for_play(call, read_match, then);
}
