#include "server/programs/pull/ndjson/side_file.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>
#include <zlib.h>

#include "api/emit.h"
#include "api/fields.h"
#include "server/programs/pull/ndjson/draft.h"
#include "server/programs/pull/progress.h"

enum { FORMAT_VERSION = 1 };

static int64_t extend_checksum(int64_t checksum, const Record *record) {
    return (int64_t)crc32_z((uLong)checksum, (const Bytef *)record->text, record->size);
}

int64_t checksum_of(const Record *record) {
    return extend_checksum(0, record);
}

void contents_add(Contents *contents, const Record *record) {
    if (!contents->lines++)
        contents->first_checksum = checksum_of(record);
    contents->checksum = extend_checksum(contents->checksum, record);
    /* A match keeps its seq, so one that is above all others has not been here before. */
    contents->may_repeat |= record->seq <= contents->highest_seq;
    contents->highest_seq = MAX(contents->highest_seq, record->seq);
    contents->change = record->change;
}

static void read_text(const json_t *object, const char *name, char *into, size_t size) {
    const char *text = field_text(object, name);
    snprintf(into, size, "%s", text ? text : "");
}

static Contents read_contents(const json_t *object) {
    return (Contents){.first_checksum = field_integer(object, "first_checksum", 0),
                      .lines = field_integer(object, "lines", 0),
                      .checksum = field_integer(object, "checksum", 0),
                      .doubted_lines = field_integer(object, "doubted_lines", 0),
                      .may_repeat = field_bool(object, "may_repeat", true),
                      .change = field_integer(object, "change", 0)};
}

static bool read_members(const json_t *object, SideFile *side) {
    Origin *origin = &side->origin;
    read_text(object, "site", origin->site, sizeof origin->site);
    read_text(object, "filters", origin->filters, sizeof origin->filters);
    read_text(object, "player_id", origin->player_id, sizeof origin->player_id);
    read_text(object, "player_name", origin->player_name, sizeof origin->player_name);
    origin->restored_after = field_integer(object, "restored_after", 0);
    const json_t *list = json_object_get(object, "contents");
    side->contents_count = (int)MIN(json_array_size(list), 2);
    for (int i = 0; i < side->contents_count; i++)
        side->contents[i] = read_contents(json_array_get(list, (size_t)i));
    return field_integer(object, "morpion_pull", 0) == FORMAT_VERSION && *origin->site &&
           side->contents_count;
}

bool side_file_read(const Copy *copy, SideFile *side) {
    Buffer path = {0};
    buffer_format(&path, "%s" SIDE_FILE_SUFFIX, copy->path);
    *side = (SideFile){.exists = access(path.data, F_OK) == 0};
    json_error_t error;
    json_t *object = side->exists ? json_load_file(path.data, 0, &error) : NULL;
    bool is_good =
        !side->exists || read_members(object, side) ||
        progress_say("%s is left alone: %s is not a side file that this release can "
                     "read (%s)",
                     copy->name, path.data, object ? "it has other members" : error.text);
    json_decref(object);
    buffer_free(&path);
    return is_good;
}

static void emit_contents(Buffer *out, const Contents *contents) {
    emit_object(out, NULL);
    emit_integer(out, "first_checksum", contents->first_checksum);
    emit_integer(out, "lines", contents->lines);
    emit_integer(out, "checksum", contents->checksum);
    emit_integer(out, "doubted_lines", contents->doubted_lines);
    emit_bool(out, "may_repeat", contents->may_repeat);
    emit_integer(out, "change", contents->change);
    emit_object_end(out);
}

bool side_file_write(const Copy *copy, const Contents *contents, const Contents *next) {
    Buffer out = {0};
    emit_object(&out, NULL);
    emit_integer(&out, "morpion_pull", FORMAT_VERSION);
    emit_text(&out, "site", copy->origin.site);
    emit_text(&out, "filters", copy->origin.filters);
    emit_text(&out, "player_id", copy->origin.player_id);
    emit_text(&out, "player_name", copy->origin.player_name);
    emit_integer(&out, "restored_after", copy->origin.restored_after);
    emit_list(&out, "contents");
    emit_contents(&out, contents);
    if (next)
        emit_contents(&out, next);
    emit_list_end(&out);
    emit_object_end(&out);
    Draft draft;
    bool is_written = draft_open(&draft, copy, SIDE_FILE_SUFFIX ".new") &&
                      draft_add_line(&draft, out.data) && draft_publish(&draft, SIDE_FILE_SUFFIX);
    draft_close(&draft);
    buffer_free(&out);
    return is_written;
}
