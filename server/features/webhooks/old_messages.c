#include "server/features/webhooks/old_messages.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/name_in_text.h"
#include "common/now.h"
#include "server/features/webhooks/bodies.h"
#include "server/features/webhooks/store.h"
#include "server/site/players/look_alikes.h"

static const char *present_spelling(const char *name, void *context) {
    static PlayerRecord owner; /* an upgrade has one thread */
    return look_alikes_find_owner(context, name, &owner) ? owner.person.name : NAME_TAKEN_OUT;
}

void old_messages_upgrade(Store *store) {
    for (Message message = {0}; store_load_next_message(store, message.key, &message);
         free(message.body)) {
        json_t *body = body_parse(message.body), *data = json_object_get(body, "data");
        const char *id = json_string_value(json_object_get(data, "id"));
        bool is_tournament = json_object_get(data, "organiser");
        if (id && (is_tournament || json_is_object(json_object_get(data, "result")) ||
                   json_is_object(json_object_get(data, "aborted"))))
            snprintf(message.subject, sizeof message.subject, "%s", id);
        message.posted_at = now_wall_ms();
        body_replace_names(body, present_spelling, store);
        body_store_in(body, &message.body);
        store_save_message(store, &message);
    }
}
