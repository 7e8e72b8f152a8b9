/* The hub says only that some of a player's tokens have ended. Each of that player's watches is
 * then in doubt, until a reader has asked the store about its own token.
 *
 * The doubt begins on the thread that publishes the commit, before it publishes anything else. So
 * no later news can overtake it on the way to the call's loop.
 *
 * A call may end at any moment, as when its client hangs up. A signal or a check may then still be
 * on its way, so the watch is freed only once both have come back. */
#include "server/site/calls/token_watch.h"

#include <stdlib.h>

#include "common/memory.h"

struct TokenWatch {
    Call *call; /* NULL once closed */
    Step on_verdict;
    Site *site;
    HttpLoop *loop;
    Identity *identity;
    bool takes_suspended;

    Watcher watcher;
    Task signal;
    atomic_bool is_signalled;

    PoolJob check;
    Task verdict;
    bool is_checking, must_check_again;
    Problem *finding; /* the reader's, while it checks */
    bool found_moderator;
    Problem *refusal;
};

static void free_if_done(TokenWatch *watch) {
    if (watch->call || watch->is_signalled || watch->is_checking)
        return;
    http_loop_release(watch->loop);
    shared_release(watch->identity);
    free(watch->refusal);
    free(watch);
}

static void check(PoolJob *job, void *store) {
    TokenWatch *watch = CONTAINER_OF(job, TokenWatch, check);
    Reading reading = reading_begin(watch->site, store, watch->finding);
    const char *hash = watch->identity->token.hash;
    Identity *now = watch->takes_suspended ? reading_identity_even_if_suspended(&reading, hash)
                                           : reading_identity(&reading, hash);
    watch->found_moderator = now && now->is_moderator;
    shared_release(now);
    reading_end(&reading);
    http_loop_post(watch->loop, &watch->verdict);
}

/* A check that cannot be made counts as a refusal, since a client can always come back. */
static void begin_check(TokenWatch *watch) {
    watch->must_check_again = watch->is_checking; /* that one may have read too early */
    if (watch->is_checking || watch->refusal)
        return;
    watch->is_checking = true;
    watch->finding = memory_new(sizeof *watch->finding);
    if (pool_submit(watch->site->play_readers, &watch->check, call_owner(watch->call)))
        return;
    problem_set(watch->finding, PROBLEM_OVERLOADED,
                "The server is too busy to check this token again. Try again shortly.");
    http_loop_post(watch->loop, &watch->verdict);
}

static void hear_verdict(Task *task) {
    TokenWatch *watch = CONTAINER_OF(task, TokenWatch, verdict);
    watch->is_checking = false;
    if (watch->finding->code)
        watch->refusal = watch->finding;
    else
        free(watch->finding);
    if (watch->call)
        watch->call->moderates = watch->found_moderator;
    if (!watch->call)
        free_if_done(watch);
    else if (watch->must_check_again && !watch->refusal)
        begin_check(watch);
    else
        watch->on_verdict(watch->call);
}

static void hear_signal(Task *task) {
    TokenWatch *watch = CONTAINER_OF(task, TokenWatch, signal);
    /* Before it is acknowledged, since from then on the hub may set it again. */
    watch->is_signalled = false;
    if (watch->call) {
        hub_acknowledge(watch->site->hub, &watch->watcher);
        begin_check(watch);
    } else {
        free_if_done(watch);
    }
}

static void signal_loop(Watcher *watcher) {
    TokenWatch *watch = CONTAINER_OF(watcher, TokenWatch, watcher);
    watch->is_signalled = true;
    http_loop_post(watch->loop, &watch->signal);
}

TokenWatch *token_watch_open(Call *call, Step on_verdict) {
    if (!call->caller)
        return NULL;
    TokenWatch *watch = memory_new(sizeof *watch);
    *watch = (TokenWatch){call,
                          on_verdict,
                          call->site,
                          call->loop,
                          shared_hold(call->caller),
                          call->route->takes_suspended,
                          .watcher.signal = signal_loop,
                          .signal.run = hear_signal,
                          .check.work = check,
                          .verdict.run = hear_verdict};
    http_loop_hold(call->loop);
    hub_subscribe(call->site->hub, &watch->watcher, TOPIC_TOKENS, call->caller->person.id);
    /* It may have ended unheard since it was accepted. An ended token leaves the cache before the
     * hub is told, so if it is still there, any such news is yet to come. */
    Identity *cached = cache_get(call->site->identities, call->token_hash);
    if (!cached)
        begin_check(watch);
    shared_release(cached);
    return watch;
}

void token_watch_close(TokenWatch *watch) {
    if (!watch)
        return;
    hub_unsubscribe(watch->site->hub, &watch->watcher);
    watch->call = NULL;
    free_if_done(watch);
}

bool token_watch_is_in_doubt(const TokenWatch *watch) {
    return watch && !watch->refusal && (watch->is_signalled || watch->is_checking);
}

const Problem *token_watch_refusal(const TokenWatch *watch) {
    return watch ? watch->refusal : NULL;
}

typedef struct {
    HttpStream inner;
    TokenWatch *watch;
} WatchedStream;

static ssize_t pull(void *context, char *into, size_t room) {
    const WatchedStream *stream = context;
    if (token_watch_refusal(stream->watch))
        return stream->inner.endless ? HTTP_STREAM_END : HTTP_STREAM_FAIL;
    if (token_watch_is_in_doubt(stream->watch))
        return HTTP_STREAM_WAIT;
    return stream->inner.pull(stream->inner.context, into, room);
}

static void closed(void *context) {
    WatchedStream *stream = context;
    token_watch_close(stream->watch);
    stream->inner.closed(stream->inner.context);
    free(stream);
}

static void wake(Call *call) {
    http_stream_wake(call->exchange);
}

HttpStream token_watch_stream(Call *call, const HttpStream *stream) {
    HttpStream outer = *stream;
    if (!call->caller)
        return outer;
    WatchedStream *watched = memory_new(sizeof *watched);
    *watched = (WatchedStream){*stream, token_watch_open(call, wake)};
    outer.pull = pull;
    outer.closed = closed;
    outer.context = watched;
    return outer;
}
