/* Answers that show a match. */
#include <stdio.h>

#include "server/site/calls/answer.h"

enum { ETAG_SIZE = 48 };

static Headers render(Call *call, const Match *past) {
    const MatchRecord *record = &call->match->record;
    bool as_text = field_is(call->query, "format", "text");
    if (as_text || past) {
        Viewpoint viewpoint = call_viewpoint(call);
        if (as_text) {
            match_draw(&call->out, record, past, &viewpoint);
            return headers_new(TYPE_TEXT);
        }
        match_emit_fixed(&call->out, record, past);
        match_emit_live(&call->out, record, &viewpoint);
    } else {
        call_emit_match(call, &call->out, call->match);
    }
    buffer_text(&call->out, "\n");
    return headers_new(TYPE_JSON);
}

void answer_match(Call *call) {
    Headers headers = render(call, NULL);
    char location[32];
    if (call->status == 201) {
        snprintf(location, sizeof location, "/v1/matches/%s", call->match->record.id);
        headers_add(&headers, "Location", location);
    }
    answer_with(call, &headers);
}

/* It is weak because the clock runs on within a version. */
static void format_etag(Call *call, const Match *past, char etag[ETAG_SIZE]) {
    Side side = match_side_of(&call->match->record.match, call_player(call));
    char *end = stpcpy(etag, "W/\"");
    for (uint64_t digest = match_json_digest(call->match); digest; digest >>= 4)
        *end++ = "0123456789abcdef"[digest & 15];
    end = stpcpy(end, side == SIDE_NONE ? "" : side_name(side));
    end = stpcpy(end, field_is(call->query, "format", "text") ? "-text" : "");
    if (past)
        end += snprintf(end, 16, "-%d", past->ply);
    stpcpy(end, "\"");
}

void answer_match_if_changed(Call *call, const Match *past) {
    char etag[ETAG_SIZE];
    format_etag(call, past, etag);
    Headers headers = render(call, past);
    answer_tagged(call, &headers, etag);
}
