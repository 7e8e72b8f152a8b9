#include "server/features/webhooks/announcing.h"

#include <stdlib.h>
#include <string.h>

#include "api/emit.h"
#include "api/match_view.h"
#include "server/base/secrets.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/features/tournaments/unplayed.h"
#include "server/features/webhooks/courier.h"
#include "server/site/commit/due.h"
#include "server/site/matches/deadlines.h"

enum {
    REMINDER_MS = 5000,
    DELIVERY_SIZE = 64, /* about what it takes to store that a message waits for one webhook */
    /* Anybody can invite anybody. A webhook that is so far behind hears of no more invitations, so
       that they cannot pile up until it is switched off. */
    MOST_WAITING_FOR_INVITATIONS = 2000,
};

const char *const WEBHOOK_EVENT_NAMES[] = {"match.invited",
                                           "match.ended",
                                           "match.your_turn",
                                           "tournament.round_started",
                                           "tournament.finished",
                                           "tournament.corrected",
                                           NULL};

size_t announce(Txn *txn, const Listeners *listeners, WebhookEvent event, const Buffer *data,
                int64_t ruled_on) {
    Buffer body = {0};
    emit_object(&body, NULL);
    emit_text(&body, "type", WEBHOOK_EVENT_NAMES[event]);
    emit_time(&body, "timestamp", txn->now_at);
    emit_name(&body, "data");
    buffer_add(&body, data->data, data->size);
    size_t size = body.size;
    emit_object_end(&body);
    Message message = {.id = "msg_", .body = body.data, .ruled_on = ruled_on};
    /* Two ids long, since a receiver tells a repeat by it alone. */
    for (int half = 0; half < 2; half++)
        secret_new_id(strchr(message.id, '\0'));
    store_post_message(txn->store, &message, listeners);
    for (size_t i = 0; i < listeners->count; i++)
        due_add_work(txn, WORK_WEBHOOK, listeners->items[i]);
    buffer_free(&body);
    return size;
}

static bool concerns(const Match *match, const Seat *seat, WebhookEvent event) {
    return event == WEBHOOK_MATCH_INVITED
               ? !seat->taken
               : event == WEBHOOK_MATCH_ENDED || match_may_move(match, seat->player);
}

static Listeners find_listeners(Txn *txn, const MatchRecord *record, WebhookEvent event) {
    const Match *match = &record->match;
    Listeners listeners = {0};
    bool concerns_anybody = false;
    for (const Seat *seat = match->seats;
         courier_is_on() && seat < match->seats + match->seat_count; seat++) {
        if (!concerns(match, seat, event) ||
            (event == WEBHOOK_YOUR_TURN &&
             match_record_person(record, seat->player)->computer_level))
            continue;
        concerns_anybody = true;
        store_add_listeners(txn->store, seat->player, event,
                            seat->taken ? INT64_MAX : MOST_WAITING_FOR_INVITATIONS, &listeners);
    }
    if (concerns_anybody)
        store_add_listeners(txn->store, WEBHOOK_ADMIN, event, INT64_MAX, &listeners);
    return listeners;
}

static void announce_match(Txn *txn, const MatchRecord *record, WebhookEvent event) {
    Listeners listeners = find_listeners(txn, record, event);
    if (listeners.count) {
        Buffer data = {0};
        match_emit_fixed(&data, record, NULL);
        match_emit_live(&data, record, &(Viewpoint){0, txn->now_at, txn->now_ms});
        announce(txn, &listeners, event, &data, 0);
        buffer_free(&data);
    }
    free(listeners.items);
}

void announce_invitation(Txn *txn, const Event *event) {
    announce_match(txn, &event->match->record, WEBHOOK_MATCH_INVITED);
}

void announce_end(Txn *txn, const Event *event) {
    announce_match(txn, &event->match->record, WEBHOOK_MATCH_ENDED);
}

void announce_turn_later(Txn *txn, const Event *event) {
    const Snapshot *match = event->match;
    Listeners listeners = find_listeners(txn, &match->record, WEBHOOK_YOUR_TURN);
    if (listeners.count)
        due_save_work(txn, &(Work){WORK_REMINDER, match->record.key, .ply = match->record.match.ply,
                                   .due_ms = txn->now_ms + REMINDER_MS});
    free(listeners.items);
}

bool announce_turn(Txn *txn, Work *work) {
    const Snapshot *match = deadlines_load_by_key(txn, work->subject);
    if (match && match->record.match.status == MATCH_ACTIVE && match->record.match.ply == work->ply)
        announce_match(txn, &match->record, WEBHOOK_YOUR_TURN);
    return false;
}

static void announce_tournament(Txn *txn, const TournamentRecord *tournament, WebhookEvent event) {
    if (!courier_is_on())
        return;
    Listeners listeners = store_find_tournament_listeners(txn->store, tournament, event);
    Buffer data = {0};
    if (listeners.count && tournament_emit(&data, txn->store, tournament, &(Problem){0})) {
        size_t size = announce(txn, &listeners, event, &data, 0);
        /* Or a round of one game could store thousands of names, for thousands of webhooks. */
        unplayed_count_bytes(txn, tournament, size + listeners.count * DELIVERY_SIZE);
    }
    buffer_free(&data);
    free(listeners.items);
}

void announce_round(Txn *txn, const Event *event) {
    announce_tournament(txn, event->tournament, WEBHOOK_ROUND_STARTED);
}

void announce_finish(Txn *txn, const Event *event) {
    if (event->tournament->status == TOURNAMENT_FINISHED)
        announce_tournament(txn, event->tournament, WEBHOOK_TOURNAMENT_FINISHED);
}
