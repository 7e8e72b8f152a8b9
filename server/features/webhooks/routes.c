/* Making, listing and deleting webhooks. */
#include <stdio.h>
#include <string.h>

#include "api/emit.h"
#include "api/wording.h"
#include "server/base/secrets.h"
#include "server/features/webhooks/deliveries.h"
#include "server/features/webhooks/message.h"
#include "server/features/webhooks/openapi.h"
#include "server/features/webhooks/sending.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/idempotency.h"
#include "server/site/calls/moderating.h"
#include "server/site/calls/paging.h"

enum { MAX_WEBHOOKS = 5 };

static void emit_webhook(Buffer *out, const Webhook *webhook, bool with_secret) {
    emit_object(out, NULL);
    emit_text(out, "id", webhook->id);
    emit_text(out, "url", webhook->url);
    emit_list(out, "events");
    for (int event = 0; event < WEBHOOK_EVENT_COUNT; event++)
        if (webhook->events >> event & 1)
            emit_text(out, NULL, WEBHOOK_EVENT_NAMES[event]);
    emit_list_end(out);
    if (with_secret)
        emit_text(out, "secret", webhook->secret);
    emit_bool(out, "enabled", webhook->state == WEBHOOK_ON);
    emit_integer(out, "waiting", webhook->waiting);
    emit_integer(out, "dropped", webhook->dropped);
    emit_time(out, "created_at", webhook->created_at);
    emit_time(out, "last_delivery_at", webhook->delivered_at);
    emit_time(out, "last_failure_at", webhook->failed_at);
    emit_text_or_null(out, "last_failure", webhook->failure);
    emit_object_end(out);
}

static PlayerKey owner_of(const Call *call) {
    return call->is_admin ? WEBHOOK_ADMIN : call_player(call);
}

static bool find_own(const Call *call, Store *store, const char *id, Webhook *webhook) {
    for (webhook->key = 0; store_load_next_webhook(store, owner_of(call), webhook->key, webhook);)
        if (!strcmp(webhook->id, id))
            return true;
    return false;
}

static bool refuse_event(Call *call, const char *name) {
    Buffer all = {0};
    for (int event = 0; event < WEBHOOK_EVENT_COUNT; event++)
        buffer_format(&all, "%s%s", event ? ", " : "", WEBHOOK_EVENT_NAMES[event]);
    problem_field(&call->problem, "events", "There is no event %s. They are %s.",
                  wording_quote(name).text, all.data);
    buffer_free(&all);
    return false;
}

static bool read_events(Call *call, unsigned *events) {
    *events = field_list_size(call->body, "events") ? 0 : (1U << WEBHOOK_EVENT_COUNT) - 1;
    for (size_t i = 0; i < field_list_size(call->body, "events"); i++) {
        const char *name = field_list_item(call->body, "events", i);
        int event = 0;
        while (WEBHOOK_EVENT_NAMES[event] && strcasecmp(WEBHOOK_EVENT_NAMES[event], name) != 0)
            event++;
        if (event == WEBHOOK_EVENT_COUNT)
            return refuse_event(call, name);
        *events |= 1U << event;
    }
    return true;
}

bool webhooks_check_new(Call *call) {
    Webhook *webhook = CALL_NEW_STATE(call, Webhook, NULL);
    const char *url = field_text(call->body, "url");
    if (!webhooks_are_on())
        return problem_set(
            &call->problem, PROBLEM_FORBIDDEN,
            "Webhooks are off on this site. Its operator allows them with --webhook-allow.");
    if (snprintf(webhook->url, sizeof webhook->url, "%s", url) >= (int)sizeof webhook->url)
        return problem_field(&call->problem, "url", "\"url\" has %d bytes at most.",
                             WEBHOOK_URL_SIZE - 1);
    return webhooks_check_url(url, &call->problem) && read_events(call, &webhook->events);
}

static bool require_room(Call *call, Store *store) {
    int count = 0;
    for (Webhook other = {0}; store_load_next_webhook(store, owner_of(call), other.key, &other);)
        count++;
    return count < MAX_WEBHOOKS ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "You have %d webhooks, which is the most. Delete one first.", MAX_WEBHOOKS);
}

void webhooks_write_new(Call *call, Txn *txn) {
    Webhook *webhook = CALL_STATE(call, Webhook);
    if (idempotency_is_repeat(call, txn)) {
        if (!call->problem.code && !find_own(call, txn->store, call->receipt->resource, webhook))
            problem_set(&call->problem, PROBLEM_IDEMPOTENCY_MISMATCH,
                        "The webhook that this Idempotency-Key made has since been deleted. Use a "
                        "new key.");
    } else if (require_room(call, txn->store)) {
        webhook->key = 0;
        webhook->player = owner_of(call);
        memcpy(webhook->token, call->token_hash, sizeof webhook->token);
        webhook->created_at = txn->now_at;
        secret_new_id(webhook->id);
        webhooks_new_secret(webhook->secret);
        store_save_webhook(txn->store, webhook);
        if (call->is_admin)
            moderating_log(call, txn, (Act){"add_webhook", .detail = webhook->id});
        call->status = 201;
        idempotency_keep(call, txn, webhook->id);
    }
}

void webhooks_answer_new(Call *call) {
    const Webhook *webhook = CALL_STATE(call, Webhook);
    emit_webhook(&call->out, webhook, true);
    answer_json_at(call, "/v1/webhooks/", webhook->id);
}

void webhooks_read_list(Call *call, Reading *reading) {
    Page page;
    page_begin(call, "webhooks", &page);
    for (Webhook webhook = {0};
         store_load_next_webhook(reading->store, owner_of(call), webhook.key, &webhook);)
        emit_webhook(&call->out, &webhook, false);
    page_end(call, &page, NULL);
}

void webhooks_write_removal(Call *call, Txn *txn) {
    Webhook webhook;
    if (!find_own(call, txn->store, call->parameters[0], &webhook)) {
        problem_set(&call->problem, PROBLEM_NOT_FOUND, "You have no webhook with the id %s.",
                    wording_quote(call->parameters[0]).text);
        return;
    }
    deliveries_remove_webhook(txn, &webhook);
    if (call->is_admin)
        moderating_log(call, txn, (Act){"remove_webhook", .detail = webhook.id});
}
