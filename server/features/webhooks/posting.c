#include "server/features/webhooks/posting.h"

#include <string.h>

#include "api/emit.h"
#include "server/base/secrets.h"
#include "server/site/commit/due.h"

Listeners posting_find_tournament_listeners(Store *store, const TournamentRecord *tournament,
                                            WebhookEvent event) {
    Listeners listeners = {0};
    store_add_tournament_listeners(store, tournament->key, tournament->organiser.key, event,
                                   &listeners);
    store_add_listeners(store, WEBHOOK_ADMIN, event, &listeners);
    return listeners;
}

void posting_post(Txn *txn, const Listeners *listeners, Buffer *body, int64_t ruled_on) {
    emit_object_end(body);
    Message message = {.id = "msg_", .body = body->data, .ruled_on = ruled_on};
    for (int half = 0; half < 2; half++)
        secret_new_id(strchr(message.id, '\0'));
    store_post_message(txn->store, &message, listeners);
    for (size_t i = 0; i < listeners->count; i++)
        due_add_work(txn, WORK_WEBHOOK, listeners->keys[i]);
    buffer_free(body);
}
