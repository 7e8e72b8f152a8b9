#include "server/features/webhooks/announcing.h"

#include <stdlib.h>
#include <string.h>

#include "api/match_view.h"
#include "server/features/tournaments/tournament_view.h"
#include "server/features/tournaments/unplayed.h"
#include "server/features/webhooks/message.h"
#include "server/features/webhooks/sending.h"
#include "server/site/commit/due.h"
#include "server/site/matches/deadlines.h"

enum {
    REMINDER_MS = 5000,
    GATHERING_MS = 1000,
    DELIVERY_SIZE = 64, /* about what it takes to store that a message waits for one webhook */
    /* Invitations, offers and corrections come as often as somebody else likes. A webhook that is
       so far behind hears of no more of them, so that they cannot pile up until it is switched off.
     */
    MOST_WAITING_FOR_UNASKED = 2000,
    MOST_ANNOUNCED_OF_SERIES = 50,
};

static bool concerns(const MatchRecord *record, const Seat *seat, WebhookEvent event) {
    switch (event) {
    case WEBHOOK_MATCH_INVITED:
        return !seat->taken;
    case WEBHOOK_YOUR_TURN:
        return match_may_move(&record->match, seat->player) &&
               !match_record_person(record, seat->player)->computer_level;
    case WEBHOOK_DRAW_OFFERED:
        return seat->side != record->match.draw_offer;
    default:
        return true;
    }
}

/* Whose invitation or offer the seat's player would hear of; or 0. */
static PlayerKey sender_to(Txn *txn, const MatchRecord *record, const Seat *seat,
                           WebhookEvent event) {
    const Match *match = &record->match;
    if (event != WEBHOOK_DRAW_OFFERED)
        return seat->taken ? 0 : record->people[0].key;
    /* An offer is a whole side's, so it is enough to have shut out one of them. */
    PlayerKey sender = 0;
    for (const Seat *other = match->seats; other < match->seats + match->seat_count; other++)
        if (other->side == match->draw_offer &&
            (!sender || store_is_shut_out(txn->store, seat->player, other->player)))
            sender = other->player;
    return sender;
}

/* To the player's webhooks, or the admin's, with the match as they see it. */
static void tell_of_match(Txn *txn, const MatchRecord *record, WebhookEvent event,
                          PlayerKey recipient, PlayerKey sender) {
    bool is_correction = event == WEBHOOK_MATCH_CORRECTED, is_admin = recipient == WEBHOOK_ADMIN;
    bool is_unasked = !is_admin && (sender || is_correction);
    Listeners listeners = {0};
    store_add_listeners(txn->store, recipient, event,
                        is_unasked ? MOST_WAITING_FOR_UNASKED : INT64_MAX, &listeners);
    if (listeners.count && !(sender && store_is_shut_out(txn->store, recipient, sender))) {
        Buffer data = {0};
        bool with_note = is_admin || note_is_for(record, (NoteOrganisers){0}, recipient);
        MatchRecord shown = with_note ? *record : record_without_note(record);
        match_emit_fixed(&data, &shown, NULL);
        match_emit_live(&data, record,
                        &(Viewpoint){is_admin ? 0 : recipient, txn->now_at, txn->now_ms});
        Message message = {.sender = sender, .corrected = is_correction ? record->key : 0};
        if (match_is_over(&record->match))
            memcpy(message.subject, record->id, sizeof message.subject);
        message_post(txn, event, &data, message, &listeners);
        buffer_free(&data);
    }
    free(listeners.items);
}

static void announce_match(Txn *txn, const MatchRecord *record, WebhookEvent event) {
    const Match *match = &record->match;
    bool concerns_anybody = false;
    if (!webhooks_are_on())
        return;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        if (!concerns(record, seat, event))
            continue;
        concerns_anybody = true;
        tell_of_match(txn, record, event, seat->player, sender_to(txn, record, seat, event));
    }
    if (concerns_anybody)
        tell_of_match(txn, record, event, WEBHOOK_ADMIN, 0);
}

static bool is_listening(Txn *txn, PlayerKey player, WebhookEvent event) {
    Listeners listeners = {0};
    store_add_listeners(txn->store, player, event, INT64_MAX, &listeners);
    free(listeners.items);
    return listeners.count;
}

void announce_invitation(Txn *txn, const Event *event) {
    announce_match(txn, &event->match->record, WEBHOOK_MATCH_INVITED);
}

void announce_draw_offer(Txn *txn, const Event *event) {
    announce_match(txn, &event->match->record, WEBHOOK_DRAW_OFFERED);
}

/* Of a long series of annulments, only the beginning is announced. After that, an opponent who has
 * heard of none hears of one. */
void announce_correction(Txn *txn, const Event *event) {
    const MatchRecord *record = &event->match->record;
    const Series *series = event->series;
    if (!webhooks_are_on())
        return;
    if (!series || series->earlier < MOST_ANNOUNCED_OF_SERIES) {
        store_withdraw_corrections(txn->store, record->key);
        announce_match(txn, record, WEBHOOK_MATCH_CORRECTED);
    } else if (series->first_for) {
        tell_of_match(txn, record, WEBHOOK_MATCH_CORRECTED, series->first_for, 0);
    }
}

void announce_end(Txn *txn, const Event *event) {
    announce_match(txn, &event->match->record, WEBHOOK_MATCH_ENDED);
}

static bool anybody_listens_for_turn(Txn *txn, const MatchRecord *record) {
    const Match *match = &record->match;
    bool concerns_anybody = false;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        if (!concerns(record, seat, WEBHOOK_YOUR_TURN))
            continue;
        if (is_listening(txn, seat->player, WEBHOOK_YOUR_TURN))
            return true;
        concerns_anybody = true;
    }
    return concerns_anybody && is_listening(txn, WEBHOOK_ADMIN, WEBHOOK_YOUR_TURN);
}

void announce_turn_later(Txn *txn, const Event *event) {
    const MatchRecord *record = &event->match->record;
    if (webhooks_are_on() && anybody_listens_for_turn(txn, record))
        due_save_work(txn, &(Work){WORK_REMINDER, record->key, .ply = record->match.ply,
                                   .due_ms = txn->now_ms + REMINDER_MS});
}

bool announce_turn(Txn *txn, Work *work) {
    const Snapshot *match = deadlines_load_by_key(txn, work->subject);
    if (match && match->record.match.status == MATCH_ACTIVE && match->record.match.ply == work->ply)
        announce_match(txn, &match->record, WEBHOOK_YOUR_TURN);
    return false;
}

/* Frees the listeners. */
static void tell_of_tournament(Txn *txn, const TournamentRecord *tournament, WebhookEvent event,
                               Listeners listeners, PlayerKey sender) {
    Buffer data = {0};
    if (listeners.count && tournament_emit(&data, txn->store, tournament, &(Problem){0})) {
        Message message = {.sender = sender};
        memcpy(message.subject, tournament->id, sizeof message.subject);
        size_t size = message_post(txn, event, &data, message, &listeners);
        /* Or a round of one game could store thousands of names, for thousands of webhooks. */
        unplayed_count_bytes(txn, tournament, size + listeners.count * DELIVERY_SIZE);
    }
    buffer_free(&data);
    free(listeners.items);
}

static void announce_tournament(Txn *txn, const TournamentRecord *tournament, WebhookEvent event) {
    if (webhooks_are_on())
        tell_of_tournament(txn, tournament, event,
                           store_find_tournament_listeners(txn->store, tournament, event), 0);
}

void announce_round(Txn *txn, const Event *event) {
    announce_tournament(txn, event->tournament, WEBHOOK_ROUND_STARTED);
}

void announce_finish(Txn *txn, const Event *event) {
    if (event->tournament->status == TOURNAMENT_FINISHED)
        announce_tournament(txn, event->tournament, WEBHOOK_TOURNAMENT_FINISHED);
}

void announce_invitee_later(Txn *txn, const Event *event) {
    if (!webhooks_are_on() || (!is_listening(txn, event->player, WEBHOOK_TOURNAMENT_INVITED) &&
                               !is_listening(txn, WEBHOOK_ADMIN, WEBHOOK_TOURNAMENT_INVITED)))
        return;
    Work work = {WORK_INVITEES, event->tournament->key, .due_ms = txn->now_ms + GATHERING_MS};
    store_add_invitee(txn->store, work.subject, event->player);
    if (!store_load_work(txn->store, work.kind, work.subject, &(Work){0}))
        due_save_work(txn, &work);
}

bool announce_invitees(Txn *txn, Work *work) {
    TournamentRecord tournament;
    Listeners listeners = store_take_invitees(txn->store, work->subject, MOST_WAITING_FOR_UNASKED);
    store_add_listeners(txn->store, WEBHOOK_ADMIN, WEBHOOK_TOURNAMENT_INVITED, INT64_MAX,
                        &listeners);
    if (store_load_tournament(txn->store, work->subject, &tournament) &&
        tournament.status <= TOURNAMENT_RUNNING)
        tell_of_tournament(txn, &tournament, WEBHOOK_TOURNAMENT_INVITED, listeners,
                           tournament.organiser.key);
    else
        free(listeners.items);
    return false;
}
