/* A first pass notes where each match's lines are. The notes go in a temporary SQLite database,
 * which keeps them on the disk once they outgrow its cache. A second pass writes the lines that
 * stay to a new file, which then takes the copy's place. */
#include "server/programs/pull/ndjson/tidy.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/programs/pull/ndjson/draft.h"
#include "server/programs/pull/ndjson/lines.h"
#include "server/programs/pull/progress.h"

enum { NO_LINE = -1 };

/* Of one match. Lines are numbered from 0. */
typedef struct {
    int64_t first, last_doubted, last;
    int64_t last_start, last_size; /* in bytes */
} Places;

typedef struct {
    Copy *copy;
    const Contents *before;
    int64_t old_lines;

    sqlite3 *notes;
    sqlite3_stmt *note, *find, *count;
    Buffer latest; /* the text of a match's last line */

    Draft kept_file, undone_file;
    Contents kept, undone;
} Tidying;

static bool fail_notes(const Tidying *tidying) {
    return progress_say("cannot keep a temporary index of %s: %s", tidying->copy->name,
                        sqlite3_errmsg(tidying->notes));
}

static bool prepare(Tidying *tidying, const char *sql, sqlite3_stmt **statement) {
    return sqlite3_prepare_v2(tidying->notes, sql, -1, statement, NULL) == SQLITE_OK;
}

static bool open_notes(Tidying *tidying) {
    static const char SETUP[] = "PRAGMA cache_size = -16000; PRAGMA journal_mode = OFF; BEGIN;"
                                "CREATE TABLE places (id PRIMARY KEY, first, last_doubted, last, "
                                "start, size) WITHOUT ROWID";
    static const char NOTE[] =
        "INSERT INTO places VALUES (?1, ?2, ?3, ?2, ?4, ?5) ON CONFLICT DO UPDATE"
        " SET last_doubted = max(last_doubted, ?3), last = ?2, start = ?4, size = ?5";
    static const char FIND[] =
        "SELECT first, last_doubted, last, start, size FROM places WHERE id = ?1";
    return (sqlite3_open("", &tidying->notes) == SQLITE_OK &&
            sqlite3_exec(tidying->notes, SETUP, NULL, NULL, NULL) == SQLITE_OK &&
            prepare(tidying, NOTE, &tidying->note) && prepare(tidying, FIND, &tidying->find) &&
            prepare(tidying, "SELECT count(*) FROM places", &tidying->count)) ||
           fail_notes(tidying);
}

static bool fail_changed(const Tidying *tidying) {
    return copy_fail(tidying->copy, "another program has written to it meanwhile");
}

typedef bool (*Visitor)(Tidying *tidying, const Record *record, int64_t line, off_t start);

static bool visit_lines(Tidying *tidying, Visitor visit, const char *activity) {
    Lines lines = lines_open(tidying->copy);
    int64_t line = 0, total = tidying->before->lines;
    bool is_good = true;
    for (Record record; is_good && lines_next(&lines); line++) {
        is_good = line < total && record_read(lines.text, lines.size, &record)
                      ? visit(tidying, &record, line, lines.start)
                      : fail_changed(tidying);
        progress_show(activity, line, (double)line / (double)total);
    }
    return lines_close(&lines) && is_good && (line == total || fail_changed(tidying));
}

static bool note_line(Tidying *tidying, const Record *record, int64_t line, off_t start) {
    sqlite3_stmt *note = tidying->note;
    sqlite3_reset(note);
    sqlite3_bind_text(note, 1, record->id, -1, SQLITE_STATIC);
    sqlite3_bind_int64(note, 2, line);
    sqlite3_bind_int64(note, 3, line < tidying->before->doubted_lines ? line : NO_LINE);
    sqlite3_bind_int64(note, 4, start);
    sqlite3_bind_int64(note, 5, (int64_t)record->size);
    return sqlite3_step(note) == SQLITE_DONE || fail_notes(tidying);
}

static bool find_places(Tidying *tidying, const Record *record, Places *places) {
    sqlite3_stmt *find = tidying->find;
    sqlite3_reset(find);
    sqlite3_bind_text(find, 1, record->id, -1, SQLITE_TRANSIENT);
    bool is_found = sqlite3_step(find) == SQLITE_ROW;
    *places = (Places){sqlite3_column_int64(find, 0), sqlite3_column_int64(find, 1),
                       sqlite3_column_int64(find, 2), sqlite3_column_int64(find, 3),
                       sqlite3_column_int64(find, 4)};
    return is_found || fail_notes(tidying);
}

static bool read_latest(Tidying *tidying, const Places *places, Record *latest) {
    size_t size = (size_t)places->last_size;
    buffer_grow(&tidying->latest, size);
    char *text = tidying->latest.data;
    text[size] = '\0';
    if (pread(tidying->copy->file, text, size, places->last_start) < 0)
        return copy_fail(tidying->copy, strerror(errno));
    return record_read(text, size, latest) || fail_changed(tidying);
}

static bool set_aside(Tidying *tidying, const Record *record) {
    if (!tidying->undone.lines &&
        !draft_open(&tidying->undone_file, tidying->copy, SIDE_FILE_SUFFIX ".undone"))
        return false;
    contents_add(&tidying->undone, record);
    return draft_add_line(&tidying->undone_file, record->text);
}

static bool sort_line(Tidying *tidying, const Record *record, int64_t line, off_t start) {
    (void)start;
    Tally *tally = &tidying->copy->tally;
    Places places;
    if (!find_places(tidying, record, &places))
        return false;
    bool is_first = line == places.first, is_old = line < tidying->old_lines;
    tally->added += is_first && !is_old;
    if (places.last == places.last_doubted) /* it never came again */
        return line != places.last || set_aside(tidying, record);
    if (line == places.last) {
        contents_add(&tidying->kept, record);
        return draft_add_line(&tidying->kept_file, record->text);
    }
    Record latest = {0};
    if (!read_latest(tidying, &places, &latest))
        return false;
    tally->changed += is_first && is_old && !records_read_alike(record, &latest);
    bool is_undone = line == places.last_doubted && record_was_undone(record, &latest);
    return !is_undone || set_aside(tidying, record);
}

/* Named after what is in it, so that it takes the place of no earlier one, and a pull that is
 * killed here and run again makes no second one. */
static bool publish_undone(Tidying *tidying) {
    Copy *copy = tidying->copy;
    char suffix[32];
    snprintf(suffix, sizeof suffix, ".undone-%08" PRIx64, (uint64_t)tidying->undone.checksum);
    buffer_format(&copy->undone_place, "%s%s", copy->path, suffix);
    copy->tally.undone = tidying->undone.lines;
    return draft_publish(&tidying->undone_file, suffix);
}

/* The new file is locked before it has the copy's name, so no other pull gets in between. */
static bool publish_kept(Tidying *tidying) {
    Copy *copy = tidying->copy;
    int file = fileno(tidying->kept_file.stream);
    if (flock(file, LOCK_EX | LOCK_NB) != 0)
        return copy_fail(copy, strerror(errno));
    if (!side_file_write(copy, tidying->before, &tidying->kept) ||
        !draft_publish(&tidying->kept_file, ""))
        return false;
    return dup3(file, copy->file, O_CLOEXEC) >= 0 || copy_fail(copy, strerror(errno));
}

static bool rewrite(Tidying *tidying) {
    if (!draft_open(&tidying->kept_file, tidying->copy, SIDE_FILE_SUFFIX ".tidy") ||
        !visit_lines(tidying, sort_line, "tidying"))
        return false;
    tidying->kept.may_repeat = false;
    return (!tidying->undone.lines || publish_undone(tidying)) && publish_kept(tidying);
}

static bool tidy(Tidying *tidying) {
    const Contents *before = tidying->before;
    bool needs_rewrite = before->doubted_lines > 0;
    if (needs_rewrite || before->may_repeat) {
        if (!open_notes(tidying) || !visit_lines(tidying, note_line, "indexing"))
            return false;
        if (sqlite3_step(tidying->count) != SQLITE_ROW)
            return fail_notes(tidying);
        needs_rewrite |= sqlite3_column_int64(tidying->count, 0) < before->lines;
    }
    if (needs_rewrite)
        return rewrite(tidying);
    tidying->copy->tally.added = before->lines - tidying->old_lines;
    tidying->kept = *before;
    tidying->kept.may_repeat = false;
    return true;
}

bool tidy_file(Copy *copy, Contents *contents, int64_t old_lines) {
    Tidying tidying = {copy, contents, old_lines};
    bool is_tidy = tidy(&tidying);
    if (is_tidy)
        *contents = tidying.kept;
    sqlite3_finalize(tidying.note);
    sqlite3_finalize(tidying.find);
    sqlite3_finalize(tidying.count);
    sqlite3_close(tidying.notes);
    buffer_free(&tidying.latest);
    draft_close(&tidying.kept_file);
    draft_close(&tidying.undone_file);
    return is_tidy && side_file_write(copy, contents, NULL);
}
