/* Turning events into messages, in their own transaction. Each does nothing on a server without
 * webhooks. See announcing_rulings.h too. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_ANNOUNCING_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_ANNOUNCING_H

#include "server/features/webhooks/store.h"
#include "server/site/commit/txn.h"

/* By their numbers, then NULL. */
extern const char *const WEBHOOK_EVENT_NAMES[WEBHOOK_EVENT_COUNT + 1];

/* Stores a message with that JSON as its data, and returns about how many bytes it has. For
 * `ruled_on`, see Message. */
size_t announce(Txn *txn, const Listeners *listeners, WebhookEvent event, const Buffer *data,
                int64_t ruled_on);

void announce_invitation(Txn *txn, const Event *event);
void announce_end(Txn *txn, const Event *event);
void announce_round(Txn *txn, const Event *event);
void announce_finish(Txn *txn, const Event *event);

/* A turn is announced only if it is still unplayed a few seconds later. */
void announce_turn_later(Txn *txn, const Event *event);
/* The step of WORK_REMINDER. */
bool announce_turn(Txn *txn, Work *work);

#endif
