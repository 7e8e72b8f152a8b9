#include "server/features/webhooks/message.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/emit.h"
#include "server/base/secrets.h"
#include "server/features/webhooks/bodies.h"
#include "server/site/commit/due.h"

/* Standard Webhooks advises less than 20 kB. The rest is room for the members around `data`. */
enum { LONGEST_DATA = 19000 };

const char *const WEBHOOK_EVENT_NAMES[] = {"match.invited",       "match.ended",
                                           "match.your_turn",     "tournament.round_started",
                                           "tournament.finished", "tournament.corrected",
                                           "match.draw_offered",  "match.corrected",
                                           "tournament.invited",  NULL};

static size_t size_of(const json_t *value) {
    return json_dumpb(value, NULL, 0, BODY_DUMP_FLAGS);
}

/* The member that takes the most bytes, of those that are lists with items; or NULL. */
static const char *longest_list(json_t *object) {
    const char *name, *longest = NULL;
    size_t most = 0;
    json_t *value;
    json_object_foreach(object, name, value) {
        size_t size = json_array_size(value) ? size_of(value) : 0;
        if (size > most) {
            most = size;
            longest = name;
        }
    }
    return longest;
}

/* Only lists can grow. They are emptied rather than left out, so the data keeps to its schema. */
static void emit_shortened(Buffer *body, const Buffer *data) {
    json_t *object = json_loadb(data->data, data->size, 0, NULL);
    emit_list(body, "omitted");
    for (const char *name; size_of(object) > LONGEST_DATA && (name = longest_list(object));) {
        emit_text(body, NULL, name);
        json_array_clear(json_object_get(object, name));
    }
    emit_list_end(body);
    char *text = json_dumps(object, BODY_DUMP_FLAGS);
    emit_literal(body, "data", text);
    free(text);
    json_decref(object);
}

size_t message_post(Txn *txn, WebhookEvent event, const Buffer *data, Message message,
                    const Listeners *listeners) {
    Buffer body = {0};
    emit_object(&body, NULL);
    emit_text(&body, "type", WEBHOOK_EVENT_NAMES[event]);
    emit_time(&body, "timestamp", txn->now_at);
    if (data->size > LONGEST_DATA)
        emit_shortened(&body, data);
    else
        emit_literal(&body, "data", data->data);
    emit_object_end(&body);
    message.body = body.data;
    message.posted_at = txn->now_at;
    /* A receiver tells a repeat by its id alone. So it is long, and random rather than counted: a
     * count would go back when a backup is restored. */
    char halves[2][RECORD_ID_SIZE];
    secret_new_id(halves[0]);
    secret_new_id(halves[1]);
    snprintf(message.id, sizeof message.id, "msg_%s%s", halves[0], halves[1]);
    store_post_message(txn->store, &message, listeners);
    for (size_t i = 0; i < listeners->count; i++)
        due_add_work(txn, WORK_WEBHOOK, listeners->items[i]);
    size_t size = body.size;
    buffer_free(&body);
    return size;
}

Message message_address(const Message *stored, const Person *recipient) {
    Message message = *stored;
    Buffer body = {0};
    buffer_text(&body, stored->body);
    if (body.size)
        body.size--; /* opens the object again */
    if (emit_object_or_null(&body, "recipient", recipient)) {
        emit_text(&body, "id", recipient->id);
        emit_text(&body, "name", recipient->name);
        emit_object_end(&body);
        /* One receiver may serve many players, and must not take the second for a repeat. */
        size_t used = strlen(message.id);
        snprintf(message.id + used, sizeof message.id - used, "%s", recipient->id);
    }
    emit_object_end(&body);
    message.body = body.data;
    return message;
}
