/* The last step of a call. Each function that answers also frees it. */
#ifndef MORPION_SERVER_SITE_CALLS_ANSWER_H
#define MORPION_SERVER_SITE_CALLS_ANSWER_H

#include "api/match_view.h"
#include "server/site/calls/call.h"

#define TYPE_JSON "application/json"
#define TYPE_TEXT "text/plain; charset=utf-8"

enum { ANSWER_MAX_HEADERS = 14 };

typedef struct {
    HttpHeader items[ANSWER_MAX_HEADERS];
    int count;
} Headers;

/* Those that every answer has. `content_type` is NULL if there is no body. */
Headers headers_new(const char *content_type);
/* In place of `no-cache`. The answer to a request with a token is `no-store` regardless. */
void headers_set_caching(Headers *headers, const char *rule);
void headers_add(Headers *headers, const char *name, const char *value);

/* Each sends `out` or `shared_out` with the call's status. A large one that is over the budget
 * becomes a 503, unless it tells of a write. */
void answer_with(Call *call, const Headers *given);
/* Or 304, if If-None-Match names the tag. That needs `out` too, since it states its length. */
void answer_tagged(Call *call, Headers *headers, const char *etag);
void answer_json(Call *call);
/* With a Location of `collection`, then `name` encoded as a path segment. */
void answer_json_at(Call *call, const char *collection, const char *name);

/* If the caller takes gzip, says so in the headers. Either way they say that it matters. */
bool answer_offers_gzip(const Call *call, Headers *headers);
void answer_no_content(Call *call);
void answer_problem(Call *call);
/* A problem whose further members the caller adds between the two. */
Headers answer_begin_problem(Call *call);
void answer_end_problem(Call *call, Headers *headers);

/* The 503 for an answer that is over the budget. */
void answer_too_much_unsent(Call *call);

/* It does not free the call: the stream's `closed` must. The stream stops with the call's token:
 * see token_watch.h. */
void answer_stream(Call *call, Headers *headers, const HttpStream *stream);
/* For a stream's `pull`: copies from `out`, of which `sent` bytes have gone, and frees it at its
 * end. */
size_t answer_drain(Call *call, size_t *sent, char *into, size_t room);

/* Adds a match as the caller sees it now. It does not answer. */
void call_emit_match(const Call *call, Buffer *out, Snapshot *match);
/* The call's match, as JSON unless the query asks for text. */
void answer_match(Call *call);
/* The same for a GET, with an ETag. `past` is NULL for the present position. */
void answer_match_if_changed(Call *call, const Match *past);

#endif
