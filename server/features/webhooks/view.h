/* Webhooks and their messages on the wire. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_VIEW_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_VIEW_H

#include "common/buffer.h"
#include "server/features/webhooks/store.h"

/* By their numbers, then NULL. */
extern const char *const WEBHOOK_EVENT_NAMES[WEBHOOK_EVENT_COUNT + 1];

void webhook_emit(Buffer *out, const Webhook *webhook, bool with_secret);
/* The caller adds the data, and closes the object. */
void webhook_begin_message(Buffer *out, WebhookEvent event, int64_t now_at);

#endif
