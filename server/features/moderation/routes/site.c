/* Showing how the site is set up, and writing its texts. */
#include <stdlib.h>

#include "api/emit.h"
#include "db/site_texts.h"
#include "server/features/moderation/openapi.h"
#include "server/site/calls/moderating.h"

static const struct {
    const char *name;
    const char *as_one_line; /* what a refusal calls it; NULL if it may have several */
} TEXTS[] = {{"name", "The site's name"},
             {"contact", "The contact"},
             {"about"},
             {"privacy"},
             {"notice", "The notice"}};

enum { TEXT_COUNT = sizeof TEXTS / sizeof *TEXTS };

static void emit_site(Call *call, Store *store) {
    emit_object(&call->out, NULL);
    emit_text(&call->out, "registration",
              call->service->registration_is_closed ? "closed" : "open");
    emit_bool(&call->out, "members_only", call->service->is_members_only);
    emit_bool(&call->out, "has_admin", *call->service->admin_token_hash);
    for (int i = 0; i < TEXT_COUNT; i++) {
        char *text = store_load_site_text(store, TEXTS[i].name);
        emit_text_or_null(&call->out, TEXTS[i].name, text);
        free(text);
    }
    emit_object_end(&call->out);
}

void moderation_read_site(Call *call, Reading *reading) {
    call->is_list = true; /* pages ask again and again, for the notice */
    emit_site(call, reading->store);
}

bool moderation_check_site(Call *call) {
    for (int i = 0; i < TEXT_COUNT; i++)
        if (TEXTS[i].as_one_line ? !field_is_one_line(call->body, TEXTS[i].name,
                                                      TEXTS[i].as_one_line, &call->problem)
                                 : !field_tidy_lines(call->body, TEXTS[i].name, &call->problem))
            return false;
    return moderating_check_reason(call);
}

void moderation_write_site(Call *call, Txn *txn) {
    for (int i = 0; i < TEXT_COUNT; i++) {
        const char *wanted = field_text(call->body, TEXTS[i].name);
        char *before = store_load_site_text(txn->store, TEXTS[i].name);
        if (wanted && strcmp(wanted, before) != 0) {
            store_save_site_text(txn->store, TEXTS[i].name, wanted);
            moderating_log(call, txn, (Act){"edit_site", .detail = TEXTS[i].name});
        }
        free(before);
    }
    emit_site(call, txn->store);
}
