/* Answers that show a match. Most of its JSON is written once for each version, and then copied.
 * That copy is for everybody, so it has no note (db/notes.h). */
#include <stdio.h>
#include <stdlib.h>

#include "api/emit.h"
#include "common/memory.h"
#include "server/site/calls/answer.h"

enum { ETAG_SIZE = 48 };

typedef struct {
    _Atomic uint64_t digest; /* 0 until an ETag is first needed */
    size_t size;
    char text[];
} View;

static bool shows_note(const Call *call, const Snapshot *match) {
    return match->record.note &&
           (call->moderates || note_is_for(&match->record, match->organisers, call_player(call)));
}

static void emit_fixed(Buffer *out, const MatchRecord *record, const Match *past, bool with_note) {
    if (with_note || !record->note) {
        match_emit_fixed(out, record, past);
        return;
    }
    MatchRecord shown = record_without_note(record);
    match_emit_fixed(out, &shown, past);
}

static View *make_view(const MatchRecord *record) {
    Buffer text = {0};
    emit_fixed(&text, record, NULL, false);
    View *view = memory_resize(NULL, sizeof *view + text.size);
    atomic_init(&view->digest, 0);
    view->size = text.size;
    memcpy(view->text, text.data, text.size);
    buffer_free(&text);
    return view;
}

static View *view_of(Snapshot *match) {
    void *view = match->view;
    if (view)
        return view;
    View *made = make_view(&match->record);
    if (atomic_compare_exchange_strong(&match->view, &view, made))
        return made;
    free(made);
    return view;
}

static Viewpoint call_viewpoint(const Call *call) {
    return (Viewpoint){call_player(call), calendar_now_at(&call->site->calendar),
                       play_clock_now_ms(call->site->clock)};
}

void call_emit_match(const Call *call, Buffer *out, Snapshot *match) {
    Viewpoint viewpoint = call_viewpoint(call);
    /* JSON is kept only for a match that may be shown again. One that was loaded for a list has no
     * other holder, and a move that nobody follows has only the cache and the mover. */
    int lonely_holders = call->route->is_play ? 2 : 1;
    bool with_note = shows_note(call, match);
    if (with_note || (!match->view && match->shared.holders <= lonely_holders)) {
        emit_fixed(out, &match->record, NULL, with_note);
    } else {
        const View *view = view_of(match);
        emit_name(out, NULL); /* the comma, in a list */
        buffer_add(out, view->text, view->size);
    }
    match_emit_live(out, &match->record, &viewpoint);
}

static Headers render(Call *call, const Match *past) {
    const MatchRecord *record = &call->match->record;
    bool as_text = field_is(call->query, "format", "text");
    if (as_text || past) {
        Viewpoint viewpoint = call_viewpoint(call);
        if (as_text) {
            match_draw(&call->out, record, past, &viewpoint);
            return headers_new(TYPE_TEXT);
        }
        emit_fixed(&call->out, record, past, shows_note(call, call->match));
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

/* It is weak because the clock runs on within a version. It is a digest of the text, and not the
 * version, because a player's new name changes the text too. */
static void format_etag(Call *call, const Match *past, char etag[ETAG_SIZE]) {
    View *view = view_of(call->match);
    if (!view->digest)
        view->digest = body_digest(view->text, view->size);
    Side side = match_side_of(&call->match->record.match, call_player(call));
    char *end = stpcpy(etag, "W/\"");
    for (uint64_t digest = view->digest; digest; digest >>= 4)
        *end++ = "0123456789abcdef"[digest & 15];
    end = stpcpy(end, side == SIDE_NONE ? "" : side_name(side));
    end = stpcpy(end, shows_note(call, call->match) ? "-note" : "");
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
