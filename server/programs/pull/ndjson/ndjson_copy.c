/* Records are added at the file's end, so that at any moment the latest line of an id is the true
 * one. A pull that gets to its end then tidies the older lines away.
 *
 * Since the file holds only records, whose copy it is stands in a side file. That has a checksum of
 * the lines too, so that a file which has been edited or replaced is not taken for ours. It is
 * written after the lines that it counts, so a kill can leave the file ahead of it but never
 * behind.
 */
#include "server/programs/pull/ndjson/ndjson_copy.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/programs/pull/ndjson/survey.h"
#include "server/programs/pull/ndjson/tidy.h"
#include "server/programs/pull/progress.h"

enum { WRITE_SIZE = 256 * 1024 };

typedef struct {
    Contents contents; /* with what is unwritten */
    int64_t old_lines; /* before this pull */
    off_t size;        /* of the file's whole records */
    Buffer unwritten;
    bool is_shortened;
} Ndjson;

static bool survey_either(const Copy *copy, const SideFile *side, Survey *survey) {
    if (!survey_file(copy, &side->contents[0], survey))
        return false;
    if (survey->verdict == FILE_INTACT || side->contents_count == 1)
        return true;
    Survey second;
    if (!survey_file(copy, &side->contents[1], &second))
        return false;
    if (second.verdict == FILE_INTACT)
        *survey = second;
    return true;
}

static bool open_ndjson(Copy *copy) {
    Ndjson *ndjson = copy->state = memory_new(sizeof *ndjson);
    SideFile side;
    if (!side_file_read(copy, &side))
        return false;
    /* Removing or emptying the file is how one starts afresh. */
    bool is_empty = lseek(copy->file, 0, SEEK_END) == 0;
    if (is_empty && (!side.exists || copy->is_made_now || side.contents[0].lines))
        return true;
    if (!side.exists)
        return progress_say("%s is left alone: there is no %s" SIDE_FILE_SUFFIX
                            " to show that a pull has made it. If it was moved or copied, bring "
                            "that file along. Otherwise pull into a new file",
                            copy->name, copy->path);
    Survey survey;
    if (!survey_either(copy, &side, &survey))
        return false;
    if (survey.verdict == FILE_FOREIGN)
        return copy_refuse(copy, "it has been edited or replaced since it was last pulled. Pull "
                                 "into a new file");
    *ndjson = (Ndjson){survey.contents, survey.contents.lines, survey.size,
                       .is_shortened = survey.verdict == FILE_SHORTENED};
    buffer_text(&ndjson->unwritten, survey.lacks_newline ? "\n" : "");
    copy->origin = side.origin;
    copy->change = ndjson->is_shortened ? 0 : survey.contents.change;
    return true;
}

/* After a failure, the file still ends with a whole record. */
static bool write_out(Copy *copy) {
    Ndjson *ndjson = copy->state;
    const Buffer *unwritten = &ndjson->unwritten;
    for (size_t done = 0; done < unwritten->size;) {
        ssize_t size = pwrite(copy->file, unwritten->data + done, unwritten->size - done,
                              ndjson->size + (off_t)done);
        if (size < 0) {
            copy_fail(copy, strerror(errno));
            if (ftruncate(copy->file, ndjson->size) != 0)
                progress_say("its last line stays torn until the next pull");
            return false;
        }
        done += (size_t)size;
    }
    ndjson->size += (off_t)unwritten->size;
    ndjson->unwritten.size = 0;
    return true;
}

static bool save(Copy *copy) {
    const Ndjson *ndjson = copy->state;
    return write_out(copy) && (fdatasync(copy->file) == 0 || copy_fail(copy, strerror(errno))) &&
           side_file_write(copy, &ndjson->contents, NULL);
}

static bool begin(Copy *copy, bool doubts_all) {
    Ndjson *ndjson = copy->state;
    if (ndjson->is_shortened) /* we cannot tell which */
        progress_say("%s has lost lines, so every match is read again", copy->name);
    if (doubts_all || ndjson->is_shortened) {
        ndjson->contents.doubted_lines = ndjson->contents.lines;
        ndjson->contents.change = 0;
    }
    ndjson->is_shortened = false;
    bool has_torn_end = lseek(copy->file, 0, SEEK_END) > ndjson->size;
    if (has_torn_end && ftruncate(copy->file, ndjson->size) != 0)
        return copy_fail(copy, strerror(errno));
    return save(copy);
}

static bool add(Copy *copy, const Record *record) {
    Ndjson *ndjson = copy->state;
    Contents *contents = &ndjson->contents;
    if (!contents->lines) { /* the side file must know the first line before the file has it */
        contents->first_checksum = checksum_of(record);
        if (!side_file_write(copy, contents, NULL))
            return false;
    }
    contents_add(contents, record);
    buffer_add(&ndjson->unwritten, record->text, record->size);
    buffer_text(&ndjson->unwritten, "\n");
    return ndjson->unwritten.size < WRITE_SIZE || write_out(copy);
}

static bool finish(Copy *copy) {
    Ndjson *ndjson = copy->state;
    bool is_tidy = tidy_file(copy, &ndjson->contents, ndjson->old_lines);
    copy->tally.held = ndjson->contents.lines;
    return is_tidy;
}

static void close_ndjson(Copy *copy) {
    Ndjson *ndjson = copy->state;
    buffer_free(&ndjson->unwritten);
    free(ndjson);
}

const CopyKind COPY_IN_NDJSON = {"ndjson", open_ndjson, begin, add, save, finish, close_ndjson};
