#include "server/routes/calls/call.h"

#include <stdlib.h>

#include "common/memory.h"

static void arrive(Task *task) {
    Call *call = CONTAINER_OF(task, Call, homeward);
    (call->problem.code ? call->on_problem : call->then)(call);
}

Call *call_new(const Service *service, HttpExchange *exchange, Step on_problem) {
    Call *call = memory_resize(NULL, sizeof *call);
    *call = (Call){.service = service,
                   .site = service->site,
                   .exchange = exchange,
                   .loop = http_loop_of(exchange),
                   .arrived_ms = play_clock_now_ms(&service->site->clock),
                   .began_us = now_steady_us(),
                   .status = 200,
                   .on_problem = on_problem,
                   .homeward.run = arrive};
    return call;
}

void call_free(Call *call) {
    if (call->waiter)
        call->close_waiter(call);
    if (call->place)
        limiter_leave(call->service->limiter, call->place);
    if (call->clear_scratch)
        call->clear_scratch(call->scratch);
    free(call->scratch);
    free(call->receipt);
    buffer_free(&call->out);
    shared_release(call->match);
    shared_release(call->caller);
    json_decref(call->body);
    json_decref(call->query);
    free(call);
}

void *call_scratch(Call *call, size_t size, void (*clear)(void *scratch)) {
    call->clear_scratch = clear;
    return call->scratch = memory_new(size);
}

Address call_client_address(const Call *call) {
    return address_of_client(http_request(call->exchange)->peer,
                             http_header(call->exchange, "X-Forwarded-For"),
                             &call->service->trusted_proxies);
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
                "The server has too much of this work queued, and did nothing. Try again shortly.");
    go_home(call);
}

static void submit(Call *call, Pool *pool, void (*work)(PoolJob *, void *), Step then) {
    call->then = then;
    call->pool_job.work = work;
    if (!pool_submit(pool, &call->pool_job))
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
    submit(call, call->site->readers, run_read, then);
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

static void run_write(WriteJob *job, Txn *txn) {
    Call *call = CONTAINER_OF(job, Call, write_job);
    if (!call->caller || txn_token_stands(txn, &call->caller->token))
        call->write(call, txn);
    else
        problem_set_bad_token(&call->problem);
}

static void end_write(WriteJob *job) {
    Call *call = CONTAINER_OF(job, Call, write_job);
    call->may_have_written |= job->may_be_stored;
    go_home(call);
}

void call_write(Call *call, void (*write)(Call *, Txn *), Step then) {
    call->write = write;
    call->then = then;
    call->write_job = (WriteJob){.decide = write ? run_write : NULL,
                                 .done = end_write,
                                 .problem = &call->problem,
                                 .arrived_ms = call->arrived_ms};
    if (!writer_submit(call->site->writer, &call->write_job))
        refuse(call);
}

void call_catch_up(Call *call, Step then) {
    call_write(call, NULL, then);
}

static void read_match(Call *call, Reading *reading) {
    call->match = reading_match(reading, call->parameters[0]);
}

void call_load_match(Call *call, Step then) {
    shared_release(call->match);
    call->match = cache_get(call->site->matches, call->parameters[0]);
    if (call->match)
        then(call);
    else
        call_read(call, read_match, then);
}
