/* Waiting for one's turn. */
#include <stdlib.h>

#include "server/site/calls/answer.h"
#include "server/site/calls/waiter.h"
#include "server/site/matches/openapi.h"

static bool is_my_turn(const Call *call, const Match *match) {
    const Game *game = field_game(call->query, "game");
    return (!game || game == match->game) && match_may_move(match, call_player(call));
}

static bool is_more_urgent(const MatchRecord *record, const MatchRecord *other) {
    const Match *a = &record->match, *b = &other->match;
    if (match_clock_runs(a) != match_clock_runs(b))
        return match_clock_runs(a);
    /* An untimed match expires a fixed time after its turn began. */
    if (!match_clock_runs(a))
        return record->expires_at < other->expires_at;
    if (match_deadline_ms(a) != match_deadline_ms(b))
        return match_deadline_ms(a) < match_deadline_ms(b);
    return a->clock.started_ms < b->clock.started_ms;
}

static void consider(Call *call, Snapshot *match) {
    if (is_my_turn(call, &match->record.match) &&
        (!call->match || is_more_urgent(&match->record, &call->match->record)))
        call_set_match(call, match);
}

/* As a rule it loads one match, however many the player has. */
static void read_turn(Call *call, Reading *reading) {
    MatchList list = {0};
    store_list_turns(reading->store, call_player(call), field_game(call->query, "game"), &list);
    bool is_in_order = !store_forgive_damage(reading->store);
    if (!is_in_order)
        store_list_unfinished(reading->store, call_player(call), &list);
    for (size_t i = 0; i < list.count && !(is_in_order && call->match); i++) {
        Snapshot *match = reading_listed_match(reading, &list.items[i]);
        if (match)
            consider(call, match);
        shared_release(match);
    }
    free(list.items);
}

static void answer_if_my_turn(Call *call) {
    for (Snapshot *change; (change = waiter_take(call)); shared_release(change)) {
        /* A teammate may have moved since. */
        Snapshot *newest = cache_get(call->site->matches, change->record.id);
        consider(call, newest ? newest : change);
        shared_release(newest);
    }
    if (call->match)
        answer_match(call);
}

static void await_turn(Call *call) {
    if (call->match)
        answer_match(call);
    else
        waiter_poll(call, answer_if_my_turn, answer_no_content);
}

void turn_await(Call *call) {
    waiter_open(call, TOPIC_PLAYER);
    call_read_for_play(call, read_turn, await_turn);
}
