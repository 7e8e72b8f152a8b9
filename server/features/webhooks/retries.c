#include "server/features/webhooks/retries.h"

#include <string.h>

#include "server/courier/pauses.h"
#include "server/site/commit/due.h"

enum {
    PATIENCE_MS = 3 * 24 * 3600 * 1000,
    MOST_WAITING = 10000, /* for a player's receiver that fails */
    REFUSALS_IN_LINE = 7, /* the pauses between them come to a minute */
    MOST_REFUSALS = 19,   /* and between these, to three days */
};

enum { STATUS_GONE = 410, STATUS_TOO_LARGE = 413 };

static bool may_be_about_the_message(const Parcel *parcel) {
    long status = parcel->status;
    return parcel->retry_after_s <= 0 &&
           (status == 400 || status == 403 || status == STATUS_TOO_LARGE || status == 415 ||
            status == 422 || status == 500);
}

static void count_failure(const Txn *txn, Webhook *webhook) {
    if (!webhook->failures++)
        webhook->failing_since_ms = txn->now_ms;
    if (txn->now_ms - webhook->failing_since_ms >= PATIENCE_MS ||
        (webhook->player != WEBHOOK_ADMIN && webhook->waiting > MOST_WAITING))
        webhook->state = WEBHOOK_OFF;
}

static int64_t follow_failure(const Txn *txn, const Parcel *parcel, Webhook *webhook) {
    count_failure(txn, webhook);
    if (parcel->status == STATUS_GONE)
        webhook->state = WEBHOOK_OFF;
    return pause_after_failure_ms(parcel, webhook->failures);
}

static int64_t follow_refusal(Txn *txn, const Letter *letter, Webhook *webhook,
                              Delivery *delivery) {
    /* No later attempt would be any smaller. */
    if (++delivery->refusals >= MOST_REFUSALS || letter->parcel.status == STATUS_TOO_LARGE) {
        store_remove_delivery(txn->store, delivery);
        webhook->dropped++;
        return 0;
    }
    /* Only a receiver that refuses one new message after another is to be switched off, and never
     * for what a stranger has sent it. */
    if (delivery->refusals <= REFUSALS_IN_LINE && !letter->message.sender)
        count_failure(txn, webhook);
    int64_t pause_ms = pause_doubled_ms(delivery->refusals - 1);
    if (delivery->refusals < REFUSALS_IN_LINE) {
        store_save_delivery(txn->store, delivery);
        return pause_ms;
    }
    delivery->retry_ms = txn->now_ms + pause_ms;
    store_save_delivery(txn->store, delivery);
    due_save_work(txn, &(Work){WORK_SET_ASIDE, webhook->key,
                               .due_ms = store_next_retry_ms(txn->store, webhook->key)});
    return 0;
}

int64_t retries_follow(Txn *txn, const Letter *letter, Webhook *webhook, Delivery *delivery) {
    const Parcel *parcel = &letter->parcel;
    if (!*parcel->failure) {
        webhook->failures = 0;
        webhook->delivered_at = txn->now_at;
        if (delivery)
            store_remove_delivery(txn->store, delivery);
        return 0;
    }
    webhook->failed_at = txn->now_at;
    memcpy(webhook->failure, parcel->failure, sizeof webhook->failure);
    if (!may_be_about_the_message(parcel))
        return follow_failure(txn, parcel, webhook);
    return delivery ? follow_refusal(txn, letter, webhook, delivery) : 0;
}

bool retries_put_back(Txn *txn, Work *work) {
    store_put_back_deliveries(txn->store, work->subject, txn->now_ms);
    due_add_work(txn, WORK_WEBHOOK, work->subject);
    work->due_ms = store_next_retry_ms(txn->store, work->subject);
    return work->due_ms;
}

void retries_begin_afresh(Txn *txn, const Event *event) {
    (void)event;
    store_forget_failures(txn->store);
    txn->agenda.work_ms = 0;
}
