#include "server/features/webhooks/deliveries.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/base/secrets.h"
#include "server/features/webhooks/courier.h"
#include "server/site/commit/due.h"
#include "server/site/commit/jobs.h"

enum {
    FIRST_PAUSE_MS = 1000,
    MOST_DOUBLINGS = 12,
    PATIENCE_MS = 24 * 3600 * 1000,
    LEASE_MS = 2 * COURIER_TIMEOUT_MS,
    CROWDED_PAUSE_MS = 500,
    SWITCHED_OFF_PAUSE_MS = 60000,
    MOST_WAITING = 10000, /* for a player's receiver that fails */
};

typedef struct {
    Job job; /* of a webhook */
    Parcel parcel;
} Attempt;

static void end_attempt(Parcel *parcel, bool is_tried) {
    jobs_end(&CONTAINER_OF(parcel, Attempt, parcel)->job, is_tried);
}

static void begin_attempt(Job *job) {
    courier_send(&((Attempt *)job)->parcel);
}

static void free_attempt(Job *job) {
    free(((Attempt *)job)->parcel.message.body);
    free(job);
}

/* Returns the pause before the next try. */
static int64_t note_failure(const Txn *txn, Webhook *webhook, const Parcel *parcel) {
    if (!webhook->failures++)
        webhook->failing_since_ms = txn->now_ms;
    webhook->failed_at = txn->now_at;
    memcpy(webhook->failure, parcel->failure, sizeof webhook->failure);
    if (parcel->status == 410 || txn->now_ms - webhook->failing_since_ms >= PATIENCE_MS ||
        (webhook->player != WEBHOOK_ADMIN && webhook->waiting > MOST_WAITING)) {
        webhook->state = WEBHOOK_OFF;
        return 0;
    }
    return (int64_t)FIRST_PAUSE_MS << MIN(webhook->failures - 1, MOST_DOUBLINGS);
}

static void write_outcome(Job *job, Txn *txn) {
    const Parcel *parcel = &((Attempt *)job)->parcel;
    Webhook webhook;
    Work next = {WORK_WEBHOOK, job->subject, .stage = job->stage + 1, .due_ms = txn->now_ms};
    if (store_load_webhook(txn->store, job->subject, &webhook) && webhook.state == WEBHOOK_ON &&
        !strcmp(webhook.id, parcel->webhook.id)) {
        if (*parcel->failure) {
            next.due_ms += note_failure(txn, &webhook, parcel);
        } else {
            webhook.failures = 0;
            webhook.delivered_at = txn->now_at;
            store_remove_delivery(txn->store, webhook.key, &parcel->message);
        }
        store_save_webhook(txn->store, &webhook);
    }
    due_save_work(txn, &next);
}

static bool clear_away(Txn *txn, const Webhook *webhook) {
    for (Message message; store_load_message(txn->store, webhook->key, &message);) {
        store_remove_delivery(txn->store, webhook->key, &message);
        free(message.body);
        if (!txn_has_room(txn))
            return true;
    }
    if (webhook->state == WEBHOOK_REMOVED)
        store_delete_webhook(txn->store, webhook->key);
    return false;
}

/* Receivers that have yet to answer well get only part of the room, so those that hang cannot
 * crowd the others out. */
static int64_t time_to_wait_ms(const Webhook *webhook) {
    if (!courier_is_on())
        return SWITCHED_OFF_PAUSE_MS;
    int quarters = webhook->failures ? 2 : webhook->delivered_at ? 4 : 3;
    return courier_load() < quarters * COURIER_MAX_PARCELS / 4 ? 0 : CROWDED_PAUSE_MS;
}

bool deliveries_step(Txn *txn, Work *work) {
    static const JobKind ATTEMPT = {WORK_WEBHOOK,  LANE_OTHER,   NULL,
                                    write_outcome, free_attempt, begin_attempt};
    Parcel parcel = {.done = end_attempt};
    if (!store_load_webhook(txn->store, work->subject, &parcel.webhook))
        return false;
    if (parcel.webhook.state != WEBHOOK_ON)
        return clear_away(txn, &parcel.webhook);
    int64_t wait_ms = time_to_wait_ms(&parcel.webhook);
    work->due_ms += wait_ms;
    if (wait_ms || !store_load_message(txn->store, work->subject, &parcel.message))
        return wait_ms;
    Attempt *attempt = memory_new(sizeof *attempt);
    /* Jobs with the same webhook and stage count as one, and the later is dropped. A counter would
     * start again whenever the webhook's work does, perhaps while an old attempt is still under
     * way. So each attempt draws a random stage. */
    *attempt = (Attempt){{&ATTEMPT, work->subject, secret_draw(NULL, UINT32_MAX), NULL,
                          (uint64_t)parcel.webhook.player, LEASE_MS, LEASE_MS},
                         parcel};
    jobs_lease(txn, &attempt->job, work);
    return true;
}

void deliveries_remove_webhook(Txn *txn, Webhook *webhook) {
    webhook->state = WEBHOOK_REMOVED;
    store_save_webhook(txn->store, webhook);
    due_save_work(txn, &(Work){WORK_WEBHOOK, webhook->key, .due_ms = txn->now_ms});
}

void deliveries_remove_webhooks_of(Txn *txn, const Event *event) {
    for (Webhook webhook = {0};
         store_load_next_webhook(txn->store, event->player, webhook.key, &webhook);)
        deliveries_remove_webhook(txn, &webhook);
}
