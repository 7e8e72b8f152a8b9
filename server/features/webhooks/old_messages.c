#include "server/features/webhooks/old_messages.h"

#include <stdio.h>

#include "api/name_in_text.h"
#include "server/features/webhooks/bodies.h"
#include "server/site/players/look_alikes.h"

static const char *present_spelling(const char *name, void *context) {
    static PlayerRecord owner; /* an upgrade has one thread */
    return look_alikes_find_owner(context, name, &owner) ? owner.person.name : NAME_TAKEN_OUT;
}

void old_message_upgrade(Store *store, char **text, char subject[RECORD_ID_SIZE]) {
    json_t *body = body_parse(*text), *data = json_object_get(body, "data");
    const char *id = json_string_value(json_object_get(data, "id"));
    bool is_tournament = json_object_get(data, "organiser");
    if (id && (is_tournament || json_is_object(json_object_get(data, "result")) ||
               json_is_object(json_object_get(data, "aborted"))))
        snprintf(subject, RECORD_ID_SIZE, "%s", id);
    body_replace_names(body, present_spelling, store);
    body_store_in(body, text);
}
