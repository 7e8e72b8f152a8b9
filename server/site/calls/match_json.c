#include "server/site/calls/match_json.h"

#include <stdlib.h>

#include "common/memory.h"

typedef struct {
    _Atomic uint64_t digest; /* 0 until an ETag is first needed */
    size_t size;
    char text[];
} View;

static View *make_view(const MatchRecord *record) {
    Buffer text = {0};
    match_emit_fixed(&text, record, NULL);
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

Viewpoint call_viewpoint(const Call *call) {
    return (Viewpoint){call_player(call), calendar_now_at(&call->site->calendar),
                       play_clock_now_ms(call->site->clock)};
}

void call_emit_match(const Call *call, Buffer *out, Snapshot *match) {
    Viewpoint viewpoint = call_viewpoint(call);
    /* JSON is kept only for a match that may be shown again. One that was loaded for a list has no
     * other holder, and a move that nobody follows has only the cache and the mover. */
    int lonely_holders = call->route->is_play ? 2 : 1;
    if (!match->view && match->shared.holders <= lonely_holders) {
        match_emit_fixed(out, &match->record, NULL);
    } else {
        const View *view = view_of(match);
        buffer_add(out, view->text, view->size);
    }
    match_emit_live(out, &match->record, &viewpoint);
}

uint64_t match_json_digest(Snapshot *match) {
    View *view = view_of(match);
    if (!view->digest)
        view->digest = body_digest(view->text, view->size);
    return view->digest;
}
