/* One stream of a tournament. It sleeps until its feed has news for it, or a ping is due. Like any
 * stream, it ends with its token (calls/token_watch.h). It also ends once the tournament is hidden
 * from its reader. */
#include <string.h>
#include <sys/param.h>

#include "common/now.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/routes/feed.h"
#include "server/features/tournaments/routes/showing.h"

enum { PING_MS = 10000, BLOCK_SIZE = 8192, MARK_FACTOR = 1000003 };

typedef struct {
    Subscriber subscriber;
    TournamentLook opening; /* its own, since the feed's may be a second old */
    SharedView *sending;    /* after the call's `out` */
    size_t sent, sent_of_view;
    int64_t version;      /* of the last `tournament` event */
    uint64_t boards_mark; /* of the matches and versions in the last `boards` event */
    int64_t opened_us, next_news_ms, ping_ms; /* on the steady clock */
    bool has_lost_feed;
} Stream;

static void clear_stream(Call *call) {
    tournament_look_free(&CALL_STATE(call, Stream)->opening);
    shared_release(CALL_STATE(call, Stream)->sending);
}

static size_t count_boards(const Stream *stream, const TournamentLook *look) {
    return MIN(look->boards.count, (size_t)stream->subscriber.boards);
}

static uint64_t mark_boards(const Stream *stream, const TournamentLook *look) {
    uint64_t mark = 1;
    for (size_t i = 0; i < count_boards(stream, look); i++) {
        const MatchRecord *record = &look->boards.items[i]->record;
        mark =
            (mark * MARK_FACTOR + (uint64_t)record->key) * MARK_FACTOR + (uint64_t)record->version;
    }
    return mark;
}

/* The feed may have begun its look before this stream came. */
static bool has_new_boards(const Stream *stream, const TournamentLook *look) {
    int wanted = stream->subscriber.boards;
    return wanted && look->boards_asked >= wanted && look->read_us > stream->opened_us &&
           mark_boards(stream, look) != stream->boards_mark;
}

static bool has_new_version(const Stream *stream, const TournamentLook *look) {
    return look->view && look->view->version > stream->version;
}

static bool has_news(const Stream *stream, const TournamentLook *look) {
    return (has_new_boards(stream, look) || has_new_version(stream, look)) &&
           tournament_look_is_for(look, stream->subscriber.call);
}

/* NULL if the stream is to end. A look from before it opened may not know that its reader is in. */
static const TournamentLook *last_look(const Stream *stream) {
    const TournamentLook *look = feed_last_look(&stream->subscriber);
    bool is_shut_out = look && look->read_us > stream->opened_us &&
                       !tournament_look_is_for(look, stream->subscriber.call);
    return is_shut_out ? NULL : look;
}

static void queue_news(Call *call, const TournamentLook *look) {
    Stream *stream = CALL_STATE(call, Stream);
    int64_t now_ms = now_steady_ms();
    if (has_new_boards(stream, look)) {
        buffer_text(&call->out, "event: boards\ndata: {\"items\":[");
        for (size_t i = 0; i < count_boards(stream, look); i++)
            call_emit_match(call, &call->out, look->boards.items[i]);
        buffer_text(&call->out, "]}\n\n");
        stream->boards_mark = mark_boards(stream, look);
    }
    if (has_new_version(stream, look)) {
        buffer_text(&call->out, "event: tournament\ndata: ");
        stream->sending = shared_hold(look->view);
        stream->version = look->view->version;
        stream->ping_ms = now_ms + PING_MS;
    }
    stream->next_news_ms = now_ms + FEED_PERIOD_MS;
}

static void wake(Call *call);

/* A stream sleeps until its ping, unless there is news. */
static void set_alarm(Call *call, const TournamentLook *look) {
    const Stream *stream = CALL_STATE(call, Stream);
    int64_t due_ms =
        has_news(stream, look) ? MIN(stream->next_news_ms, stream->ping_ms) : stream->ping_ms;
    call_later(call, due_ms - now_steady_ms(), wake);
}

static void send_what_is_due(Call *call) {
    Stream *stream = CALL_STATE(call, Stream);
    const TournamentLook *look = last_look(stream);
    int64_t now_ms = now_steady_ms();
    stream->has_lost_feed = !look;
    if (look) {
        if (now_ms >= stream->next_news_ms && has_news(stream, look))
            queue_news(call, look);
        if (now_ms >= stream->ping_ms) {
            buffer_text(&call->out, "event: ping\ndata: {}\n\n");
            stream->ping_ms = now_ms + PING_MS;
        }
        set_alarm(call, look);
    }
    http_stream_wake(call->exchange);
}

/* A slow reader is left alone until it has taken the last event, and then gets only the newest. */
static void wake(Call *call) {
    Stream *stream = CALL_STATE(call, Stream);
    if (call->out.size || stream->sending)
        call_later(call, FEED_PERIOD_MS, wake);
    else
        send_what_is_due(call);
}

/* The work is left to its timer, since a loop fires only a few of those in each turn. */
static void hear_of_look(Call *call) {
    const Stream *stream = CALL_STATE(call, Stream);
    const TournamentLook *look = last_look(stream);
    if (!look)
        call_later(call, 0, wake);
    else if (has_news(stream, look))
        set_alarm(call, look);
}

static ssize_t pull(void *context, char *into, size_t room) {
    Call *call = context;
    Stream *stream = CALL_STATE(call, Stream);
    if (call->out.size)
        return (ssize_t)answer_drain(call, &stream->sent, into, room);
    if (!stream->sending)
        return stream->has_lost_feed ? HTTP_STREAM_END : HTTP_STREAM_WAIT;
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
    Stream *stream = CALL_STATE(call, Stream);
    feed_unsubscribe(&stream->subscriber);
    http_timer_stop(call->loop, &call->timer);
    call_free(call);
}

static void read_opening(Call *call, Reading *reading) {
    Stream *stream = CALL_STATE(call, Stream);
    TournamentRecord tournament;
    if (tournament_find_named(call, reading->store, &tournament))
        stream->opening = tournament_look(call, reading, &tournament, stream->subscriber.boards);
}

static void begin(Call *call) {
    Stream *stream = CALL_STATE(call, Stream);
    Headers headers = headers_new("text/event-stream");
    headers_add(&headers, "X-Accel-Buffering", "no");
    feed_subscribe(&stream->subscriber);
    queue_news(call, &stream->opening);
    tournament_look_free(&stream->opening);
    stream->opened_us = now_steady_us();
    call_later(call, PING_MS, wake);
    answer_stream(call, &headers, &(HttpStream){pull, closed, call, BLOCK_SIZE, .endless = true});
}

void tournament_events_get(Call *call) {
    Stream *stream = CALL_NEW_STATE(call, Stream, clear_stream);
    *stream =
        (Stream){{call, (int)field_integer(call->query, "boards", 0), hear_of_look}, .version = -1};
    call_read(call, read_opening, begin);
}
