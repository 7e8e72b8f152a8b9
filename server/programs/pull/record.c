#include "server/programs/pull/record.h"

#include <stdlib.h>
#include <string.h>

#include "api/fields.h"

/* What follows `"NAME":`. A player's text cannot imitate that, since its quotes are escaped. */
static const char *find_value(const char *text, const char *name) {
    const char *found = strstr(text, name);
    return found ? found + strlen(name) : NULL;
}

bool record_read(const char *text, size_t size, Record *record) {
    if (size < 2 || text[0] != '{' || text[size - 1] != '}' || strlen(text) != size)
        return false;
    const char *id = find_value(text, "\"id\":\"");
    const char *seq = find_value(text, "\"seq\":");
    const char *change = find_value(text, "\"change\":");
    size_t id_size = id ? strcspn(id, "\"\\") : 0;
    if (!seq || !change || !id_size || id_size >= PULL_ID_SIZE)
        return false;
    *record = (Record){text, size, .seq = strtoll(seq, NULL, 10), .change_start = change};
    memcpy(record->id, id, id_size);
    char *change_end;
    record->change = strtoll(change, &change_end, 10);
    record->change_end = change_end;
    return record->seq > 0 && record->change > 0;
}

static json_t *parse(const Record *record) {
    return json_loadb(record->text, record->size, 0, NULL);
}

bool record_is_whole(const Record *record) {
    json_t *parsed = parse(record);
    bool is_whole = parsed;
    json_decref(parsed);
    return is_whole;
}

bool records_read_alike(const Record *one, const Record *other) {
    ptrdiff_t head_size = one->change_start - one->text;
    return head_size == other->change_start - other->text &&
           memcmp(one->text, other->text, (size_t)head_size) == 0 &&
           strcmp(one->change_end, other->change_end) == 0;
}

/* These times sort as text. "" comes before them all. */
static const char *time_of(const json_t *record, const char *revision) {
    const char *at = field_text(json_object_get(record, revision), "at");
    return at ? at : "";
}

static bool has_lost(const json_t *old, const json_t *new, const char *revision) {
    return strcmp(time_of(new, revision), time_of(old, revision)) < 0;
}

bool record_was_undone(const Record *before, const Record *after) {
    if (records_read_alike(before, after))
        return false;
    json_t *old = parse(before), *new = parse(after);
    bool has_same_end =
        before->seq == after->seq &&
        json_equal(json_object_get(old, "finished_at"), json_object_get(new, "finished_at"));
    bool lost_revision = has_lost(old, new, "correction") || has_lost(old, new, "annulled");
    json_decref(old);
    json_decref(new);
    return !has_same_end || lost_revision;
}
