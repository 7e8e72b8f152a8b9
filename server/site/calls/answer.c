/* Every answer but a stream ends in answer_with, which decides two things.
 *
 * Whether to compress. A small answer is not worth it, and one of up to a block is compressed on
 * the spot. A larger one goes to a reader's thread, so that it does not hold up the loop.
 *
 * How to send. Up to a block, the bytes are handed to the transport whole. A larger answer becomes
 * a Body, which is sent block by block and counts against the server's budget until its client has
 * read it. If the budget is spent, the answer is a 503 instead.
 *
 * The answer to a change is never refused in either way, since its client must learn what was
 * stored. */
#include "server/site/calls/answer.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "api/emit.h"
#include "api/game_view.h"
#include "server/base/gzip.h"
#include "server/base/log.h"
#include "server/site/calls/token_watch.h"

enum { SMALLEST_PACKED_SIZE = 2048, CACHING_PLACE = 2 };

Headers headers_new(const char *content_type) {
    Headers headers = {{{"Access-Control-Allow-Origin", "*"},
                        {"Access-Control-Expose-Headers", "Location, ETag, Retry-After"},
                        [CACHING_PLACE] = {"Cache-Control", "no-cache"}},
                       3};
    if (content_type) {
        headers_add(&headers, "Content-Type", content_type);
        headers_add(&headers, "X-Content-Type-Options", "nosniff");
    }
    return headers;
}

void headers_set_caching(Headers *headers, const char *rule) {
    headers->items[CACHING_PLACE].value = rule;
}

void headers_add(Headers *headers, const char *name, const char *value) {
    headers->items[headers->count++] = (HttpHeader){name, value};
}

/* A path that names nothing of ours may be anything, such as a token pasted in the wrong place. */
static const char *path_to_log(const Call *call) {
    if (!call->route)
        return "-";
    bool was_found = call->status < 400 || call->status == 409 || call->match;
    return was_found ? http_request(call->exchange)->path : call->route->path;
}

/* Neither the query nor the headers nor the body, since each may hold a secret. */
static void log_request(const Call *call, int64_t duration_us) {
    const HttpRequest *request = http_request(call->exchange);
    char address[INET6_ADDRSTRLEN];
    address_format(call_client_address(call), address);
    log_line("%s %s %.16s %.300s %d %s %.1f ms", address,
             call->caller ? call->caller->person.id : "-", request->method, path_to_log(call),
             call->status, call->problem.code ? problem_name(call->problem.code) : "-",
             (double)duration_us / 1000);
}

/* Every answer passes through here once, to be counted and logged. The result points into
 * `headers`. */
static HttpHead begin_answer(const Call *call, Headers *headers) {
    Metrics *metrics = &call->site->metrics;
    int64_t duration_us = now_steady_us() - call->began_us;
    counter_add(&metrics->answers[call->status], 1);
    if (!call->has_waited)
        histogram_add(&metrics->requests, duration_us);
    if (call->service->logs_requests)
        log_request(call, duration_us);
    /* What a token was needed for may be private, as pupils' names are, and the computer a shared
     * one. So no cache may keep it. */
    if (call->token)
        headers_set_caching(headers, "no-store");
    return (HttpHead){call->status, headers->items, headers->count};
}

static void answer_small(Call *call, Headers *headers) {
    HttpHead head = begin_answer(call, headers);
    if (call->out.data)
        http_answer(call->exchange, &head, call->out.data, call->out.size, HTTP_BODY_OWNED);
    else
        http_answer(call->exchange, &head, "", 0, HTTP_BODY_STATIC);
    call->out = (Buffer){0};
    call_free(call);
}

void answer_too_much_unsent(Call *call) {
    problem_set(&call->problem, PROBLEM_OVERLOADED,
                "The server holds too many large answers that their clients have yet to read. Try "
                "again shortly.");
    call->problem.retry_after_s = 2;
    answer_problem(call);
}

static void answer_as_it_is(Call *call, Headers *headers) {
    if (call->out.size > BODY_BLOCK_SIZE)
        call->shared_out = body_from_buffer(&call->out);
    Body *body = call->shared_out;
    Budget *budget = call->service->unsent;
    if (!body || body->size <= BODY_BLOCK_SIZE) {
        if (body)
            buffer_add(&call->out, body->bytes, body->size);
        answer_small(call, headers);
    } else if (body_reserve(body, budget, call->may_have_written || call->status == 304)) {
        HttpHead head = begin_answer(call, headers);
        body_send(body, budget, call->exchange, &head);
        call_free(call);
    } else {
        answer_too_much_unsent(call);
    }
}

bool answer_offers_gzip(const Call *call, Headers *headers) {
    bool is_accepted = gzip_is_accepted(http_header(call->exchange, "Accept-Encoding"));
    headers_add(headers, "Vary", "Accept-Encoding");
    if (is_accepted)
        headers_add(headers, "Content-Encoding", "gzip");
    return is_accepted;
}

/* The headers of an answer that is being packed on another thread. */
typedef struct {
    Headers headers;
    Buffer values;
} Packing;

static void clear_packing(Call *call) {
    buffer_free(&CALL_STATE(call, Packing)->values);
}

/* A strong tag would promise the same bytes as without gzip. */
static Packing keep_headers(const Headers *headers) {
    Packing packing = {*headers};
    for (const HttpHeader *header = headers->items; header < headers->items + headers->count;
         header++) {
        buffer_text(&packing.values,
                    !strcmp(header->name, "ETag") && *header->value == '"' ? "W/" : "");
        buffer_add(&packing.values, header->value, strlen(header->value) + 1);
    }
    const char *value = packing.values.data;
    for (int i = 0; i < headers->count; i++, value += strlen(value) + 1)
        packing.headers.items[i].value = value;
    return packing;
}

static void pack(Call *call, void *worker) {
    (void)worker;
    body_pack(call->shared_out);
}

static void answer_packed(Call *call) {
    Body *plain = call->shared_out;
    call->shared_out = shared_hold(plain->packed);
    shared_release(plain);
    answer_as_it_is(call, &CALL_STATE(call, Packing)->headers);
}

/* A large one is left to a reader's thread. That may refuse, which the answer to a change must not.
 */
void answer_with(Call *call, const Headers *given) {
    Headers headers = *given;
    const Body *body = call->shared_out;
    size_t size = body ? body->size : call->out.size;
    bool is_ready = body && body->packed, is_quick = is_ready || size <= BODY_BLOCK_SIZE;
    bool may_pack =
        (is_ready || size > SMALLEST_PACKED_SIZE) && (is_quick || !call->may_have_written);
    if (!may_pack || !answer_offers_gzip(call, &headers)) {
        answer_as_it_is(call, &headers);
        return;
    }
    Packing packing = keep_headers(&headers); /* first, since they may point into the old state */
    *CALL_NEW_STATE(call, Packing, clear_packing) = packing;
    if (!body)
        call->shared_out = body_from_buffer(&call->out);
    if (is_quick) {
        pack(call, NULL);
        answer_packed(call);
    } else {
        call_compute(call, call->site->readers, pack, answer_packed);
    }
}

void answer_stream(Call *call, Headers *headers, const HttpStream *stream) {
    call->has_waited = true;
    HttpHead head = begin_answer(call, headers);
    HttpStream watched = token_watch_stream(call, stream);
    http_answer_stream(call->exchange, &head, &watched);
}

size_t answer_drain(Call *call, size_t *sent, char *into, size_t room) {
    size_t size = call->out.size - *sent < room ? call->out.size - *sent : room;
    memcpy(into, call->out.data + *sent, size);
    *sent += size;
    if (*sent == call->out.size) {
        buffer_free(&call->out);
        *sent = 0;
    }
    return size;
}

void answer_json(Call *call) {
    Headers headers = headers_new(TYPE_JSON);
    buffer_text(&call->out, "\n"); /* for a terminal's sake */
    if (!call->is_list) {
        answer_with(call, &headers);
        return;
    }
    char etag[24];
    snprintf(etag, sizeof etag, "\"%016" PRIx64 "\"", body_digest(call->out.data, call->out.size));
    answer_tagged(call, &headers, etag);
}

void answer_json_at(Call *call, const char *collection, const char *name) {
    Buffer location = {0};
    buffer_text(&location, collection);
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        buffer_format(&location, isalnum(*at) || strchr("-._", *at) ? "%c" : "%%%02X", *at);
    Headers headers = headers_new(TYPE_JSON);
    headers_add(&headers, "Location", location.data);
    buffer_text(&call->out, "\n");
    answer_with(call, &headers);
    buffer_free(&location);
}

void answer_tagged(Call *call, Headers *headers, const char *etag) {
    const char *known = http_header(call->exchange, "If-None-Match");
    if (known && (strstr(known, strchr(etag, '"')) || strcmp(known, "*") == 0))
        call->status = 304;
    headers_add(headers, "ETag", etag);
    answer_with(call, headers);
}

void answer_no_content(Call *call) {
    Headers headers = headers_new(NULL);
    call->status = 204;
    answer_with(call, &headers);
}

/* A balancer that takes a 503 to another server says so. It must not repeat what may be stored. */
static int status_of_problem(const Call *call) {
    int status = problem_status(call->problem.code);
    bool is_unsafe_to_repeat = status == 503 && call->may_have_written &&
                               http_header(call->exchange, "Morpion-Repeats-503");
    return is_unsafe_to_repeat ? 504 : status;
}

Headers answer_begin_problem(Call *call) {
    buffer_free(&call->out);
    call->status = status_of_problem(call);
    emit_object(&call->out, NULL);
    problem_emit(&call->out, &call->problem, call->status);
    return headers_new("application/problem+json");
}

void answer_end_problem(Call *call, Headers *headers) {
    char seconds[16];
    if (call->status == 429 || call->status >= 503) {
        snprintf(seconds, sizeof seconds, "%d",
                 call->problem.retry_after_s ? call->problem.retry_after_s : 1);
        headers_add(headers, "Retry-After", seconds);
    }
    if (call->status == 401)
        headers_add(headers, "WWW-Authenticate", "Bearer");
    buffer_text(&call->out, "}\n");
    answer_small(call, headers);
}

void answer_problem(Call *call) {
    Headers headers = answer_begin_problem(call);
    if (call->match && call->status == 409) {
        emit_name(&call->out, "match");
        call_emit_match(call, &call->out, call->match);
    }
    if (call->match && call->problem.code == PROBLEM_ILLEGAL_MOVE) {
        const Match *match = &call->match->record.match;
        game_emit_legal_moves(&call->out, match->game, &match->state);
    }
    answer_end_problem(call, &headers);
}
