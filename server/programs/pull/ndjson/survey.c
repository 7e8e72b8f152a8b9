#include "server/programs/pull/ndjson/survey.h"

#include <jansson.h>
#include <sys/param.h>

#include "server/programs/pull/ndjson/lines.h"
#include "server/programs/pull/progress.h"

#define RECORD_START "{\"seq\":"

/* False if it is not a record that we could have written there. */
static bool take_line(const Lines *lines, const Contents *expected, Contents *found) {
    Record record;
    bool is_after_last_save = found->lines >= expected->lines;
    if (!record_read(lines->text, lines->size, &record))
        return false;
    /* The checksum vouches for the others. */
    if ((is_after_last_save || !lines->has_newline) && !record_is_whole(&record))
        return false;
    if (is_after_last_save && record.change <= found->change)
        return false;
    if (!found->lines && checksum_of(&record) != expected->first_checksum)
        return false;
    contents_add(found, &record);
    return true;
}

/* The lines alone do not tell these. */
static void adopt_notes(Contents *found, const Contents *expected) {
    found->doubted_lines = expected->doubted_lines;
    found->may_repeat = expected->may_repeat;
    found->change = expected->change;
}

static bool begins_with_whole_json(const Lines *lines) {
    json_t *value = json_loadb(lines->text, lines->size, JSON_DISABLE_EOF_CHECK, NULL);
    bool is_whole = value;
    json_decref(value);
    return is_whole;
}

/* Whether the present line, which was not taken, is only the file's ragged end: what a kill leaves
 * of one record, or the zeroes that a power cut may leave of unsaved ones. It will be cut off. */
static bool ends_torn(Lines *lines, bool is_after_last_save) {
    bool has_zeroes = strlen(lines->text) < lines->size;
    if (has_zeroes)
        return is_after_last_save;
    return strncmp(lines->text, RECORD_START, MIN(lines->size, strlen(RECORD_START))) == 0 &&
           !begins_with_whole_json(lines) && !lines_next(lines);
}

bool survey_file(const Copy *copy, const Contents *expected, Survey *survey) {
    *survey = (Survey){expected->lines ? FILE_SHORTENED : FILE_INTACT};
    Contents *found = &survey->contents;
    Lines lines = lines_open(copy);
    while (survey->verdict != FILE_FOREIGN && lines_next(&lines)) {
        if (!take_line(&lines, expected, found)) {
            if (!ends_torn(&lines, found->lines >= expected->lines))
                survey->verdict = FILE_FOREIGN;
            break;
        }
        survey->size = lines.end;
        survey->lacks_newline = !lines.has_newline;
        if (found->lines == expected->lines) {
            survey->verdict = found->checksum == expected->checksum ? FILE_INTACT : FILE_FOREIGN;
            adopt_notes(found, expected);
        }
        progress_show("checking", found->lines,
                      (double)found->lines / (double)MAX(expected->lines, found->lines));
    }
    return lines_close(&lines);
}
