#include "server/features/class_lists/request.h"

#include <stdio.h>

#include "api/emit.h"
#include "api/input.h"
#include "server/site/calls/gate.h"
#include "server/site/calls/upload.h"

enum { MAX_WAITING_LISTS = 64, LONGEST_SHOWN_HEADING = 1024 };

/* However many are sent, lists take the memory of one, one reader, and never two turns of the
 * writer in a row. */
static Gate gate = {PTHREAD_MUTEX_INITIALIZER, MAX_WAITING_LISTS};

void class_list_take_turn(Call *call, Step then) {
    gate_enter(&gate, call, then);
}

void class_list_end_turn(void) {
    gate_leave(&gate);
}

static bool parse_json(Call *call, Span body, ClassList *list) {
    call->body = input_read_body(body.bytes, body.size, &call->problem);
    if (!call->body)
        return false;
    bool is_good = fields_check(call->route->body, call->body, &call->problem) &&
                   class_list_read_rows(json_object_get(call->body, "rows"), list, &call->problem);
    /* Only the switches are kept, or the call's loop would have all the rest to free. */
    json_object_del(call->body, "rows");
    if (!is_good)
        json_object_clear(call->body);
    return is_good;
}

bool class_list_receive(Call *call, ClassList *list) {
    UploadedFile file = {0};
    Buffer text = {0};
    const char *charset = field_text(call->query, "charset");
    bool is_good = upload_read_file(call->exchange, "rows", &file, &call->problem) &&
                   class_list_decode((Span){file.bytes.data, file.bytes.size},
                                     charset ? charset : file.charset.name, &text, &call->problem);
    buffer_free(&file.bytes);
    if (is_good) {
        Span all = {text.data, text.size};
        is_good = span_starts_with(unicode_trim(all.bytes, all.size), "{")
                      ? parse_json(call, all, list)
                      : class_list_read_text(all, list, &call->problem);
    }
    buffer_free(&text);
    return is_good;
}

/* A heading may be the whole file, and six times that as JSON. */
static void emit_ignored_columns(Buffer *out, json_t *ignored) {
    emit_list(out, "ignored_columns");
    for (void *at = json_object_iter(ignored); at; at = json_object_iter_next(ignored, at)) {
        const char *heading = json_object_iter_key(at);
        char shown[LONGEST_SHOWN_HEADING + 1];
        snprintf(shown, sizeof shown, "%.*s",
                 (int)unicode_cut(heading, strlen(heading), LONGEST_SHOWN_HEADING), heading);
        emit_text(out, NULL, shown);
    }
    emit_list_end(out);
}

void class_list_emit_reading(Buffer *out, const ClassList *list) {
    emit_ignored_columns(out, list->ignored_columns);
}
