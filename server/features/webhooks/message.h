/* What a receiver is sent. A message is stored once, without its recipient, and is addressed to
 * each as it goes out. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_MESSAGE_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_MESSAGE_H

#include "server/features/webhooks/store.h"
#include "server/site/commit/txn.h"

/* Gives the message an id, and a body with that JSON object as its data, and stores it for the
 * listeners. Returns how many bytes the body has. */
size_t message_post(Txn *txn, WebhookEvent event, const Buffer *data, Message message,
                    const Listeners *listeners);

/* The stored message as it goes to that player, or with NULL to the admin. The caller frees its
 * body. */
Message message_address(const Message *stored, const Person *recipient);

#endif
