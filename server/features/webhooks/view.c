#include "server/features/webhooks/view.h"

#include "api/emit.h"

const char *const WEBHOOK_EVENT_NAMES[] = {"match.invited",
                                           "match.ended",
                                           "match.your_turn",
                                           "tournament.round_started",
                                           "tournament.finished",
                                           "tournament.corrected",
                                           NULL};

void webhook_emit(Buffer *out, const Webhook *webhook, bool with_secret) {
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
    emit_time(out, "created_at", webhook->created_at);
    emit_time(out, "last_delivery_at", webhook->delivered_at);
    emit_time(out, "last_failure_at", webhook->failed_at);
    emit_text_or_null(out, "last_failure", webhook->failure);
    emit_object_end(out);
}

void webhook_begin_message(Buffer *out, WebhookEvent event, int64_t now_at) {
    emit_object(out, NULL);
    emit_text(out, "type", WEBHOOK_EVENT_NAMES[event]);
    emit_time(out, "timestamp", now_at);
    emit_name(out, "data");
}
