/* Reading matches. */
#include <stdlib.h>

#include "db/matches.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/calls/paging.h"
#include "server/site/calls/waiter.h"
#include "server/site/matches/openapi.h"
#include "server/site/matches/routes/match_fields.h"

static void show_past(Call *call, int ply) {
    const MatchRecord *record = &call->match->record;
    if (ply > record->match.ply) {
        problem_field(&call->problem, "ply",
                      "This match is at ply %d, so \"ply\" goes from 0 to %d.", record->match.ply,
                      record->match.ply);
        answer_problem(call);
        return;
    }
    Match past = record->match;
    match_rewind(&past);
    match_replay(&past, record->moves, ply);
    answer_match_if_changed(call, &past);
}

static void show(Call *call) {
    if (call->match->record.match.status == MATCH_WAITING)
        presence_note(&call->site->seen_matches, call->match->record.key, call->arrived_ms);
    if (field_given(call->query, "ply"))
        show_past(call, (int)field_integer(call->query, "ply", 0));
    else
        answer_match_if_changed(call, NULL);
}

static bool is_news(const Call *call) {
    return call->match->record.version > field_integer(call->query, "after", 0);
}

static void show_if_news(Call *call) {
    for (Snapshot *change; (change = waiter_take(call)); shared_release(change))
        if (change->record.version > call->match->record.version)
            call_set_match(call, change);
    if (is_news(call))
        show(call);
}

/* Names and expiries change without a new version, so the match is read once more. */
static void show_afresh(Call *call) {
    waiter_close(call);
    call_load_match(call, show);
}

static void await_news(Call *call) {
    if (is_news(call))
        show(call);
    else
        waiter_poll(call, show_if_news, show_afresh);
}

bool matches_check_waiting(Call *call) {
    return !field_given(call->query, "after") || limits_take_place(call);
}

void matches_get(Call *call) {
    bool waits = field_given(call->query, "after");
    if (waits)
        waiter_open(call, TOPIC_MATCH);
    call_load_match(call, waits ? await_news : show);
}

void matches_read_moves(Call *call, Reading *reading) {
    call->is_list = true;
    /* Not from the cache, which may be a move ahead of this transaction's timings. */
    call->match = snapshot_load(reading->store, call->parameters[0], &call->problem);
    if (!call->match)
        return;
    MoveTiming *timings = store_load_timings(reading->store, &call->match->record);
    if (timings)
        match_emit_moves(&call->out, &call->match->record, timings,
                         field_given(call->query, "include"));
    else
        problem_set(&call->problem, PROBLEM_INTERNAL, "This match's stored times are damaged.");
    free(timings);
}

static bool is_open(const Match *match) {
    return match->status == MATCH_WAITING &&
           match_open_places(match, SIDE_X) + match_open_places(match, SIDE_O) > 0;
}

/* What the store cannot check beside a damaged row. */
static bool passes(const MatchFilter *filter, const MatchRecord *record) {
    const Match *match = &record->match;
    if (record->is_unlisted && match->status == MATCH_WAITING &&
        !match_seat_of(match, filter->viewer))
        return false;
    return filter->open == FILTER_ANY || (filter->open == FILTER_YES) == is_open(match);
}

/* From the store and not the cache, so that each match is as the filter found it. */
static void emit_listed(Call *call, Store *store, const char *id, const MatchFilter *filter) {
    Snapshot *match = snapshot_load(store, id, &(Problem){0});
    store_forgive_damage(store);
    if (match && passes(filter, &match->record))
        call_emit_match(call, &call->out, match);
    shared_release(match);
}

void matches_read_list(Call *call, Reading *reading) {
    bool by_end = field_is(call->query, "order", "finished");
    Page page;
    if (!page_begin(call, by_end ? "finished" : "matches", &page))
        return;
    MatchFilter filter = match_fields_filter(call, reading->store);
    MatchPlace after = {page.after.keys[0], page.after.keys[1]}, next = {0};
    MatchList list = {0};
    if (by_end)
        next.key = store_list_finished(reading->store, &filter,
                                       page.resumed ? after.key : INT64_MAX, page.limit, &list);
    else
        next = store_list_matches(reading->store, &filter, page.resumed ? &after : NULL,
                                  page.limit + 1, &list);
    for (size_t i = 0; i < list.count && i < page.limit; i++)
        emit_listed(call, reading->store, list.items[i].id, &filter);
    if (list.count > page.limit)
        next = list.items[page.limit - 1];
    page_end(call, &page, next.key ? &(Cursor){{next.created_at, next.key}} : NULL);
    free(list.items);
}
