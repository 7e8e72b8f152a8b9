#include "server/site/webhooks/announcing.h"

#include <stdlib.h>
#include <string.h>

#include "api/emit.h"
#include "api/match_view.h"
#include "api/webhook_view.h"
#include "server/base/secrets.h"
#include "server/site/commit/due.h"
#include "server/site/matches/deadlines.h"
#include "server/site/tournaments/portrait.h"

enum { REMINDER_MS = 5000 };

/* Closes the body, and frees it. */
static void post(Txn *txn, const Listeners *listeners, Buffer *body) {
    emit_object_end(body);
    Message message = {.id = "msg_", .body = body->data};
    for (int half = 0; half < 2; half++)
        secret_new_id(strchr(message.id, '\0'));
    store_post_message(txn->store, &message, listeners);
    for (size_t i = 0; i < listeners->count; i++)
        due_add_work(txn, WORK_WEBHOOK, listeners->keys[i]);
    buffer_free(body);
}

static bool concerns(const Match *match, const Seat *seat, WebhookEvent event) {
    return event == EVENT_MATCH_INVITED
               ? !seat->taken
               : event == EVENT_MATCH_ENDED || match_may_move(match, seat->player);
}

static Listeners find_listeners(Txn *txn, const MatchRecord *record, WebhookEvent event) {
    const Match *match = &record->match;
    Listeners listeners = {0};
    bool concerns_anybody = false;
    for (const Seat *seat = match->seats;
         txn->site->courier && seat < match->seats + match->seat_count; seat++) {
        if (!concerns(match, seat, event) ||
            (event == EVENT_YOUR_TURN && match_record_person(record, seat->player)->computer_level))
            continue;
        concerns_anybody = true;
        store_add_listeners(txn->store, seat->player, event, &listeners);
    }
    if (concerns_anybody)
        store_add_listeners(txn->store, WEBHOOK_ADMIN, event, &listeners);
    return listeners;
}

static void announce_match(Txn *txn, const MatchRecord *record, WebhookEvent event) {
    Listeners listeners = find_listeners(txn, record, event);
    if (listeners.count) {
        Buffer body = {0};
        webhook_begin_message(&body, event, txn->now_at);
        match_emit_fixed(&body, record, NULL);
        match_emit_live(&body, record, &(Viewpoint){0, txn->now_at, txn->now_ms});
        post(txn, &listeners, &body);
    }
    free(listeners.keys);
}

void announce_invitation(Txn *txn, const MatchRecord *record) {
    announce_match(txn, record, EVENT_MATCH_INVITED);
}

void announce_end(Txn *txn, const MatchRecord *record) {
    announce_match(txn, record, EVENT_MATCH_ENDED);
}

void announce_turn_later(Txn *txn, const Snapshot *match) {
    Listeners listeners = find_listeners(txn, &match->record, EVENT_YOUR_TURN);
    if (listeners.count)
        due_save_work(txn, &(Work){WORK_REMINDER, match->record.key, match->record.match.ply,
                                   .due_ms = txn->now_ms + REMINDER_MS});
    free(listeners.keys);
}

bool announce_turn(Txn *txn, Work *work) {
    const Snapshot *match = deadlines_load_by_key(txn, work->subject);
    if (match && match->record.match.status == MATCH_ACTIVE &&
        match->record.match.ply == work->stage)
        announce_match(txn, &match->record, EVENT_YOUR_TURN);
    return false;
}

void announce_tournament(Txn *txn, const TournamentRecord *tournament, WebhookEvent event) {
    if (!txn->site->courier)
        return;
    Listeners listeners = {0};
    store_add_tournament_listeners(txn->store, tournament->key, tournament->organiser.key, event,
                                   &listeners);
    store_add_listeners(txn->store, WEBHOOK_ADMIN, event, &listeners);
    Buffer body = {0};
    webhook_begin_message(&body, event, txn->now_at);
    if (listeners.count && portrait_emit(&body, txn->store, tournament, &(Problem){0}))
        post(txn, &listeners, &body);
    buffer_free(&body);
    free(listeners.keys);
}
