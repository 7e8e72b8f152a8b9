#include "server/routes/resources/tournament_events.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "db/matches.h"
#include "server/base/now.h"
#include "server/routes/calls/answer.h"
#include "server/routes/calls/limits.h"
#include "server/routes/resources/tournament_showing.h"
#include "server/site/tournaments/tournaments.h"

enum {
    LOOK_EVERY_MS = 1000,
    FRESH_US = 500000,
    LOOKS_PER_PING = 10,
    BLOCK_SIZE = 8192,
    MARK_FACTOR = 1000003
};

typedef struct {
    SharedView *found;   /* by the last look, until it is sent */
    SharedView *sending; /* after the call's `out` */
    size_t sent, sent_of_view;
    int64_t version;      /* of the last event */
    Buffer boards;        /* an event that the last look found, until it is sent */
    uint64_t boards_mark; /* of the matches and versions in the last such event */
    int quiet_looks;
    bool reading, closed;
} Stream;

static void clear_stream(void *scratch) {
    shared_release(((Stream *)scratch)->found);
    shared_release(((Stream *)scratch)->sending);
    buffer_free(&((Stream *)scratch)->boards);
}

/* Nothing tells this stream that its token has ended, other than its leaving the cache. */
static bool token_is_in_doubt(const Call *call) {
    Identity *cached = call->caller ? cache_get(call->site->identities, call->token_hash) : NULL;
    shared_release(cached);
    return call->caller && !cached;
}

static void read_boards(Call *call, Store *store, const TournamentRecord *tournament) {
    Stream *stream = call->scratch;
    MatchFilter filter = {.statuses = 1U << MATCH_ACTIVE,
                          .tournament = tournament->key,
                          .since_at = INT64_MIN,
                          .until_at = INT64_MAX};
    MatchList list = {0};
    store_list_matches(store, &filter, NULL, (size_t)field_integer(call->query, "boards", 0),
                       &list);
    Viewpoint viewpoint = call_viewpoint(call);
    uint64_t mark = 1;
    buffer_text(&stream->boards, "event: boards\ndata: {\"items\":[");
    for (size_t i = 0; i < list.count; i++) {
        Snapshot *match = snapshot_load(store, list.items[i].id, &(Problem){0});
        store_forgive_damage(store);
        if (match) {
            mark = (mark * MARK_FACTOR + (uint64_t)match->record.key) * MARK_FACTOR +
                   (uint64_t)match->record.version;
            match_emit_fixed(&stream->boards, &match->record, NULL);
            match_emit_live(&stream->boards, &match->record, &viewpoint);
        }
        shared_release(match);
    }
    free(list.items);
    buffer_text(&stream->boards, "]}\n\n");
    if (mark == stream->boards_mark)
        buffer_free(&stream->boards);
    stream->boards_mark = mark;
}

static void read_view(Call *call, Reading *reading) {
    TournamentRecord tournament;
    if (token_is_in_doubt(call))
        shared_release(reading_identity(reading, call->token_hash));
    if (call->problem.code ||
        !tournament_find(reading->store, call->parameters[0], &tournament, &call->problem))
        return;
    ((Stream *)call->scratch)->found =
        tournament_view(call, reading, &WHOLE_TOURNAMENT, &tournament);
    if (field_given(call->query, "boards"))
        read_boards(call, reading->store, &tournament);
}

static void look(Call *call);

static void queue_event(Call *call) {
    Stream *stream = call->scratch;
    if (stream->boards.size)
        buffer_text(&call->out, stream->boards.data);
    buffer_free(&stream->boards);
    if (stream->found && stream->found->version > stream->version) {
        buffer_text(&call->out, "event: tournament\ndata: ");
        stream->sending = shared_hold(stream->found);
        stream->version = stream->found->version;
        stream->quiet_looks = 0;
    } else if (++stream->quiet_looks % LOOKS_PER_PING == 0) {
        buffer_text(&call->out, "event: ping\ndata: {}\n\n");
    }
    shared_release(stream->found);
    stream->found = NULL;
    call_later(call, LOOK_EVERY_MS, look);
}

static void end_look(Call *call) {
    Stream *stream = call->scratch;
    HttpLoop *loop = call->loop;
    stream->reading = false;
    if (stream->closed) {
        call_free(call);
    } else {
        if (!call->problem.code)
            queue_event(call);
        http_stream_wake(call->exchange);
    }
    http_loop_release(loop);
}

/* A slow reader is left alone until it has taken the last event, and then gets only the newest. */
static void look(Call *call) {
    Stream *stream = call->scratch;
    if (call->out.size || stream->sending) {
        call_later(call, LOOK_EVERY_MS, look);
        return;
    }
    stream->reading = true;
    http_loop_hold(call->loop);
    if (!token_is_in_doubt(call) && !field_given(call->query, "boards") &&
        (stream->found =
             tournament_recent_view(call, call->parameters[0], now_steady_us() - FRESH_US)))
        call_in_turn(call, end_look);
    else
        call_read(call, read_view, end_look);
}

static ssize_t pull(void *context, char *into, size_t room) {
    Call *call = context;
    Stream *stream = call->scratch;
    if (stream->reading)
        return HTTP_STREAM_WAIT;
    if (call->out.size)
        return (ssize_t)answer_drain(call, &stream->sent, into, room);
    if (!stream->sending)
        return call->problem.code ? HTTP_STREAM_END : HTTP_STREAM_WAIT;
    const Body *body = stream->sending->body;
    size_t size = MIN(room, body->size - stream->sent_of_view);
    memcpy(into, body->bytes + stream->sent_of_view, size);
    stream->sent_of_view = (stream->sent_of_view + size) % body->size;
    /* Counted only while it lags, when it may be the last to hold that version. */
    call_hold_for_client(call, stream->sent_of_view ? body->size : 0);
    if (!stream->sent_of_view) {
        shared_release(stream->sending);
        stream->sending = NULL;
        buffer_text(&call->out, "\n");
    }
    return (ssize_t)size;
}

static void closed(void *context) {
    Call *call = context;
    Stream *stream = call->scratch;
    stream->closed = true;
    http_timer_stop(call->loop, &call->timer);
    if (!stream->reading)
        call_free(call);
}

static void begin(Call *call) {
    Headers headers = headers_new("text/event-stream");
    headers_add(&headers, "X-Accel-Buffering", "no");
    call->on_problem = end_look;
    queue_event(call);
    answer_stream(call, &headers, &(HttpStream){pull, closed, call, BLOCK_SIZE, .endless = true});
}

void tournament_events_get(Call *call) {
    ((Stream *)call_scratch(call, sizeof(Stream), clear_stream))->version = -1;
    if (limits_take_place(call))
        call_read(call, read_view, begin);
    else
        answer_problem(call);
}
