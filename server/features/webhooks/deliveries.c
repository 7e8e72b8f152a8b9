#include "server/features/webhooks/deliveries.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/gate.h"
#include "db/players.h"
#include "server/base/secrets.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/webhooks/message.h"
#include "server/features/webhooks/retries.h"
#include "server/features/webhooks/sending.h"
#include "server/site/commit/due.h"
#include "server/site/commit/jobs.h"

enum { SWITCHED_OFF_PAUSE_MS = 60000 };

typedef struct {
    Job job;        /* of a webhook */
    Message stored; /* the letter has it with its recipient */
    Letter letter;
} Attempt;

static void end_attempt(Parcel *parcel, bool is_tried) {
    jobs_end(&CONTAINER_OF(parcel, Attempt, letter.parcel)->job, is_tried);
}

static void begin_attempt(Job *job) {
    webhooks_send(&((Attempt *)job)->letter);
}

static void free_attempt(Job *job) {
    free(((Attempt *)job)->stored.body);
    free(((Attempt *)job)->letter.message.body);
    free(job);
}

static void write_outcome(Job *job, Txn *txn) {
    const Attempt *attempt = (Attempt *)job;
    Webhook webhook;
    Work next = {WORK_WEBHOOK, job->subject, .stage = job->stage + 1, .due_ms = txn->now_ms};
    if (store_load_webhook(txn->store, job->subject, &webhook) && webhook.state == WEBHOOK_ON &&
        !strcmp(webhook.id, attempt->letter.webhook.id)) {
        Delivery delivery;
        bool waits = store_find_delivery(txn->store, webhook.key, &attempt->stored, &delivery);
        int64_t pause_ms =
            retries_follow(txn, &attempt->letter, &webhook, waits ? &delivery : NULL);
        store_save_webhook(txn->store, &webhook);
        if (webhook.state == WEBHOOK_ON)
            next.due_ms += pause_ms;
    }
    due_save_work(txn, &next);
}

/* Takes over the message's body. */
static void lease_attempt(Txn *txn, Work *work, const Webhook *webhook, const Message *message) {
    static const JobKind ATTEMPT = {WORK_WEBHOOK,  LANE_OTHER,   NULL,
                                    write_outcome, free_attempt, begin_attempt};
    PlayerRecord owner;
    bool is_players = store_load_player(txn->store, webhook->player, &owner);
    Attempt *attempt = memory_new(sizeof *attempt);
    /* Jobs with the same webhook and stage count as one, and the later is dropped. A counter would
     * start again whenever the webhook's work does, perhaps while an old attempt is still under
     * way. So each attempt draws a random stage. */
    attempt->job = (Job){&ATTEMPT,
                         webhook->key,
                         secret_draw(NULL, UINT32_MAX),
                         NULL,
                         (uint64_t)webhook->player,
                         COURIER_LEASE_MS,
                         COURIER_LEASE_MS};
    attempt->stored = *message;
    attempt->letter = (Letter){*webhook,
                               message_address(message, is_players ? &owner.person : NULL),
                               {.done = end_attempt}};
    jobs_lease(txn, &attempt->job, work);
}

/* The admin token changes while the server is stopped, so no event tells of it. A webhook that is
 * from before tokens were noted takes the first that it meets. */
static void check_admin_token(Txn *txn, Webhook *webhook) {
    const char *present = txn->site->admin_token_hash;
    if (*present && !strcmp(webhook->token, present))
        return;
    if (*present && !*webhook->token) {
        snprintf(webhook->token, sizeof webhook->token, "%s", present);
    } else {
        webhook->state = WEBHOOK_OFF;
        webhook->failed_at = txn->now_at;
        snprintf(webhook->failure, sizeof webhook->failure, "the admin token has changed");
    }
    store_save_webhook(txn->store, webhook);
}

/* All that waits for a webhook that is not on, or has waited through a suspension. Returns whether
 * it has run out of room. */
static bool clear_away(Txn *txn, const Webhook *webhook) {
    Delivery oldest;
    while (store_load_oldest_delivery(txn->store, webhook->key, &oldest) &&
           (webhook->state != WEBHOOK_ON || oldest.suspensions != webhook->suspensions)) {
        store_remove_delivery(txn->store, &oldest);
        if (!txn_has_room(txn))
            return true;
    }
    if (webhook->state == WEBHOOK_REMOVED)
        store_delete_webhook(txn->store, webhook->key);
    return false;
}

/* Time in which nothing is tried must not count towards giving up. */
static void end_run_of_failures(Txn *txn, Webhook *webhook) {
    if (!webhook->failures)
        return;
    webhook->failures = 0;
    store_save_webhook(txn->store, webhook);
}

/* The gate is asked again, since the message may have waited for days. Of those about a tournament,
 * only an invitation has a sender. */
static bool is_unwanted(Store *store, PlayerKey player, const Message *message) {
    if (!message->sender)
        return false;
    return store_is_shut_out(store, player, message->sender) ||
           (store_find_tournament(store, message->subject, &(TournamentRecord){0}) &&
            store_barrier(store, message->sender, player) == BARRIER_UNWELCOME);
}

bool deliveries_step(Txn *txn, Work *work) {
    Webhook webhook;
    Delivery delivery;
    Message message;
    if (!store_load_webhook(txn->store, work->subject, &webhook))
        return false;
    if (webhook.player == WEBHOOK_ADMIN && webhook.state == WEBHOOK_ON)
        check_admin_token(txn, &webhook);
    if (clear_away(txn, &webhook))
        return true;
    if (webhook.state != WEBHOOK_ON)
        return false;
    if (!store_load_next_delivery(txn->store, webhook.key, &delivery)) {
        if (!store_next_retry_ms(txn->store, webhook.key))
            end_run_of_failures(txn, &webhook);
        return false;
    }
    if (!webhooks_are_on()) {
        end_run_of_failures(txn, &webhook);
        work->due_ms += SWITCHED_OFF_PAUSE_MS;
        return true;
    }
    if (!webhooks_have_room_for(&webhook)) {
        work->due_ms += COURIER_CROWDED_PAUSE_MS;
        return true;
    }
    if (!store_load_message(txn->store, delivery.message, &message))
        return false;
    if (is_unwanted(txn->store, webhook.player, &message)) {
        store_remove_delivery(txn->store, &delivery);
        free(message.body);
        return true;
    }
    lease_attempt(txn, work, &webhook, &message);
    return true;
}

void deliveries_look_again(Txn *txn, const Webhook *webhook) {
    due_save_work(txn, &(Work){WORK_WEBHOOK, webhook->key, .due_ms = txn->now_ms});
}

void deliveries_remove_webhook(Txn *txn, Webhook *webhook) {
    webhook->state = WEBHOOK_REMOVED;
    store_save_webhook(txn->store, webhook);
    deliveries_look_again(txn, webhook);
}
