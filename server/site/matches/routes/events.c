/* Server-Sent Events about one match, or about all of a player's.
 *
 * A stream begins to collect changes, and then reads the matches as they are now. Those are its
 * opening, which is sent first. A collected change may be older than what was read, so the stream
 * remembers the versions in its opening and passes over anything that is no newer.
 *
 * The transport pulls an event only when the client has taken the last. Meanwhile the mailbox keeps
 * just the newest version of each match, so a slow client costs little memory. */
#include <stdlib.h>

#include "common/memory.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/waiter.h"
#include "server/site/matches/openapi.h"

enum {
    PING_MS = 10000,
    BLOCK_SIZE = 1024,
    EVENTS_PER_TURN = 3,
    QUICK_OPENING = 16,
    SNAPSHOT_SIZE = 2048
};

typedef struct {
    int64_t key, version;
} Known;

typedef struct {
    bool of_one_match;
    Snapshots opening; /* the present state, to be sent first; each is dropped as it goes out */
    size_t opened;
    Known *known;       /* by key: what was read, so that older changes are not sent after it */
    size_t sent;        /* of the call's `out` */
    int events_allowed; /* else streams that never run dry would all be sending at once */
    bool ping_due, ended;
    bool is_long; /* its opening is left to the readers of lists */
} Stream;

static void clear_stream(Call *call) {
    Stream *stream = CALL_STATE(call, Stream);
    snapshots_free(&stream->opening);
    free(stream->known);
}

static int compare_known(const void *left, const void *right) {
    const Known *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static bool is_known(const Stream *stream, const MatchRecord *record) {
    const Known *known = bsearch(&(Known){record->key}, stream->known, stream->opening.count,
                                 sizeof *known, compare_known);
    return known && record->version <= known->version;
}

static Snapshot *next_match(Call *call) {
    Stream *stream = CALL_STATE(call, Stream);
    Snapshot *match = NULL;
    while (!match && stream->opened < stream->opening.count) {
        match = stream->opening.items[stream->opened];
        stream->opening.items[stream->opened++] = NULL;
    }
    if (match)
        return match;
    call_hold_for_client(call, 0);
    while ((match = waiter_take(call)) && is_known(stream, &match->record))
        shared_release(match);
    return match;
}

/* One at a time, so a reader that stops costs one event and a bounded mailbox. */
static void write_next_event(Call *call) {
    Stream *stream = CALL_STATE(call, Stream);
    Buffer *out = &call->out;
    Snapshot *match = next_match(call);
    if (match) {
        buffer_text(out, "event: match\n");
        if (stream->of_one_match) {
            buffer_text(out, "id: ");
            buffer_integer(out, match->record.version);
            buffer_text(out, "\n");
            stream->ended = match_is_over(&match->record.match);
        }
        buffer_text(out, "data: ");
        call_emit_match(call, out, match);
        buffer_text(out, "\n\n");
        shared_release(match);
    } else if (stream->ping_due) {
        /* An EventSource drops an event that has no data. */
        buffer_text(out, "event: ping\ndata: {}\n\n");
    }
    stream->ping_due &= match != NULL;
}

static ssize_t pull(void *context, char *into, size_t room) {
    Call *call = context;
    Stream *stream = CALL_STATE(call, Stream);
    if (!call->out.size && !stream->ended) {
        if (stream->events_allowed-- > 0)
            write_next_event(call);
        else
            waiter_yield(call);
    }
    if (!call->out.size)
        return stream->ended ? HTTP_STREAM_END : HTTP_STREAM_WAIT;
    return (ssize_t)answer_drain(call, &stream->sent, into, room);
}

static void wake(Call *call) {
    CALL_STATE(call, Stream)->events_allowed = EVENTS_PER_TURN;
    http_stream_wake(call->exchange);
}

static void ping(Call *call) {
    CALL_STATE(call, Stream)->ping_due = true;
    wake(call);
}

static void end(Call *call) {
    CALL_STATE(call, Stream)->ended = true;
    wake(call);
}

static void closed(void *call) {
    call_free(call);
}

static void note_opening(Stream *stream) {
    stream->known = memory_new(stream->opening.count * sizeof(Known));
    for (size_t i = 0; i < stream->opening.count; i++)
        stream->known[i] =
            (Known){stream->opening.items[i]->record.key, stream->opening.items[i]->record.version};
}

static void begin(Call *call) {
    Stream *stream = CALL_STATE(call, Stream);
    /* Some clients and proxies pass nothing on before the body's first bytes. */
    stream->ping_due = !stream->opening.count || !stream->opening.items[0];
    Headers headers = headers_new("text/event-stream");
    headers_add(&headers, "X-Accel-Buffering", "no");
    answer_stream(call, &headers, &(HttpStream){pull, closed, call, BLOCK_SIZE, .endless = true});
    waiter_follow(call, wake, ping, PING_MS, end);
}

static void begin_match(Call *call) {
    const MatchRecord *record = &call->match->record;
    const char *last_id = http_header(call->exchange, "Last-Event-ID");
    int64_t last_version = last_id ? strtoll(last_id, NULL, 10) : 0;
    if (match_is_over(&record->match) && last_version == record->version) {
        answer_no_content(call);
        return;
    }
    Stream *stream = CALL_NEW_STATE(call, Stream, clear_stream);
    stream->of_one_match = true;
    stream->opening = (Snapshots){memory_new(sizeof(Snapshot *)), 1};
    stream->opening.items[0] = call->match;
    note_opening(stream);
    stream->opening.items[0] = last_version == record->version ? NULL : shared_hold(call->match);
    begin(call);
}

void events_watch_match(Call *call) {
    waiter_open(call, TOPIC_MATCH);
    call_load_match(call, begin_match);
}

static void read_mine(Call *call, Reading *reading) {
    Stream *stream = CALL_STATE(call, Stream);
    MatchList list = {0};
    store_list_unfinished(reading->store, call_player(call), &list);
    stream->opening = reading_listed_matches(reading, &list);
    note_opening(stream);
    free(list.items);
}

static void read_mine_if_few(Call *call, Reading *reading) {
    Stream *stream = CALL_STATE(call, Stream);
    stream->is_long = store_count_unfinished(reading->store, call_player(call)) +
                          store_count_invitations(reading->store, call_player(call)) >
                      QUICK_OPENING;
    if (!stream->is_long)
        read_mine(call, reading);
}

static void begin_mine(Call *call) {
    call_hold_for_client(call, CALL_STATE(call, Stream)->opening.count * SNAPSHOT_SIZE);
    begin(call);
}

static void begin_or_read_mine(Call *call) {
    if (CALL_STATE(call, Stream)->is_long)
        call_read(call, read_mine, begin_mine);
    else
        begin(call);
}

void events_watch_mine(Call *call) {
    CALL_NEW_STATE(call, Stream, clear_stream);
    waiter_open(call, TOPIC_PLAYER);
    call_read_for_play(call, read_mine_if_few, begin_or_read_mine);
}
