#include "server/features/class_lists/routes/request.h"

#include "api/input.h"
#include "server/site/calls/gate.h"
#include "server/site/calls/upload.h"

enum { MAX_WAITING_LISTS = 64 };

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

/* Fills in `file`. */
static bool receive_file(Call *call, ClassFile *file) {
    UploadedFile upload = {0};
    bool is_there = upload_read_file(call->exchange, "rows", &upload, &call->problem);
    file->bytes = upload.bytes;
    if (!is_there)
        return false;
    Span bytes = {file->bytes.data, file->bytes.size};
    const char *named = field_text(call->query, "charset");
    file->charset = charset_of(bytes, named ? named : upload.charset.name, &file->mark_size);
    return class_list_decode(bytes, file->charset.name, &file->text, &call->problem);
}

bool class_list_receive(Call *call, ClassList *list) {
    ClassFile *file = &list->file;
    bool is_good =
        class_list_overrule(list, call->query, &call->problem) && receive_file(call, file);
    if (!file->is_wanted)
        buffer_free(&file->bytes);
    if (is_good) {
        Span text = {file->text.data, file->text.size};
        is_good = span_starts_with(unicode_trim(text.bytes, text.size), "{")
                      ? parse_json(call, text, list)
                      : class_list_read_text(text, list, &call->problem);
    }
    if (!file->is_wanted)
        buffer_free(&file->text);
    return is_good;
}
