#include "tests/support/waiting.h"

#include <string.h>

Reply *poll_begin(Client client, const char *id, int after) {
    return request_begin(client, "GET", text("/v1/matches/%s?after=%d&timeout_s=60", id, after),
                         NULL);
}

Reply *still_waiting(const Server *server, Reply *reply) {
    for (int i = 0; i < 3; i++)
        expect_status(get(anonymous(server), "/v1/matches?limit=1"), 200);
    require(!reply->done, "it did not wait:\n%s", reply_describe(reply));
    return reply;
}

Events events_open(Client client, const char *path) {
    Reply *reply = request_await_text(request_begin(client, "GET", path, NULL), "\n\n");
    require(reply->status == 200, "%s", reply_describe(reply));
    return (Events){reply};
}

static const char *await_event(const Events *events) {
    const Reply *stream = events->reply;
    /* Pings would keep a stream open for ever, but libcurl's own timeout ends it. */
    while (!strstr(stream->body.data + events->taken, "\n\n")) {
        require(!stream->done, "no further event came in\n%s", reply_describe(stream));
        requests_advance(100);
    }
    const char *start = stream->body.data + events->taken;
    return text("%.*s", (int)(strstr(start, "\n\n") - start), start);
}

Reply *events_next(Events *events) {
    const char *lines = await_event(events);
    events->taken += strlen(lines) + strlen("\n\n");
    const char *data = strstr(lines, "\ndata: ");
    require(data, "an event has no data: %s", lines);
    Reply *event = reply_new(text("an event of %s", events->reply->request));
    event->status = events->reply->status;
    const char *fields = text_replace(text("\n%.*s\n", (int)(data - lines), lines), "\n", "\r\n");
    buffer_append(&event->headers, fields, strlen(fields));
    data += strlen("\ndata: ");
    buffer_append(&event->body, data, strlen(data));
    reply_finish(event);
    return event;
}

Reply *events_next_match(Events *events) {
    Reply *event = events_next(events);
    while (strstr(event->headers.data, "event: ping\r"))
        event = events_next(events);
    return expect_header(event, "event", "match");
}

void events_expect_end(Events *events) {
    const Reply *stream = request_await(events->reply);
    require(!stream->error && !strstr(stream->body.data + events->taken, "event: match"),
            "the stream did not just end:\n%s", reply_describe(stream));
}
