/* A copy knows the `change` of its last record, and asks the site for those that follow. That one
 * number is stored together with the records, so a pull may end anywhere, and the next goes on
 * without a gap or a repeat.
 *
 * A site that was restored from a backup has lost matches, and cannot say which. So the copy puts
 * all that it holds in doubt, and reads everything again. What has not come back by the end was
 * undone. The copy may be the only place where such a match still exists, so it is set aside. */
#include "server/programs/pull/pull.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>
#include <unistd.h>

#include "api/fields.h"
#include "common/now.h"
#include "server/programs/halt.h"
#include "server/programs/pull/ndjson/ndjson_copy.h"
#include "server/programs/pull/progress.h"
#include "server/programs/pull/source.h"
#include "server/programs/pull/sqlite_copy.h"

enum { SAVE_EVERY_MS = 2000, MOST_READINGS = 5, MOST_RESTARTS = 5 };

typedef struct {
    const PullSettings *settings;
    Source source;
    Copy copy;
    Origin wanted;
    bool has_begun; /* the copy is known to be ours, and may be written to */
    int64_t received, saved_ms;
    int restarts;

    /* Of the present answer. */
    bool must_ask_again, has_brought_any;
    int64_t last_change;
    int64_t changes, changes_passed;
} Pull;

static bool has_extension(const char *name, const char *extension) {
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* A file that has something in it keeps its kind under any name. */
static bool choose_kind(Copy *copy, const char *format) {
    const char *name = copy->name;
    char start[sizeof SQLITE_FILE_START] = "";
    if (pread(copy->file, start, sizeof start - 1, 0) > 0) {
        copy->kind = strcmp(start, SQLITE_FILE_START) == 0 ? &COPY_IN_SQLITE : &COPY_IN_NDJSON;
        return !format || strcmp(format, copy->kind->name) == 0 ||
               copy_refuse(copy, "it is not in the --format that was asked for");
    }
    bool is_sqlite = format ? strcmp(format, COPY_IN_SQLITE.name) == 0
                            : has_extension(name, ".db") || has_extension(name, ".sqlite") ||
                                  has_extension(name, ".sqlite3");
    copy->kind = is_sqlite ? &COPY_IN_SQLITE : &COPY_IN_NDJSON;
    return format || !(has_extension(name, ".csv") || has_extension(name, ".gz")) ||
           copy_fail(copy, "a copy is NDJSON or SQLite, so end its name in .ndjson or .db");
}

static bool is_new(const Copy *copy) {
    return !*copy->origin.site;
}

static bool is_same_name(const char *one, const char *other) {
    char folded[2][NAME_FOLDED_SIZE];
    return name_fold(one, folded[0]) && name_fold(other, folded[1]) &&
           strcmp(folded[0], folded[1]) == 0;
}

/* A copy follows a person. So the command that made it still works once they have another name,
 * or none, and does not begin to follow whoever takes the old one. */
static bool find_player(Pull *pull, const char *name) {
    const Origin *origin = &pull->copy.origin;
    json_t *player;
    if (!source_look_up(&pull->source, "/v1/players/", name, &player))
        return false;
    const char *id = field_text(player, "id"), *spelling = field_text(player, "name");
    if (*origin->player_id && is_same_name(name, origin->player_name)) {
        if (!id || strcmp(id, origin->player_id) != 0)
            progress_say("%s still follows the player who used to be called %s", pull->copy.name,
                         name);
        id = origin->player_id;
        spelling = origin->player_name;
    }
    Origin *wanted = &pull->wanted;
    if (id && spelling) {
        snprintf(wanted->player_id, sizeof wanted->player_id, "%s", id);
        snprintf(wanted->player_name, sizeof wanted->player_name, "%s", spelling);
    }
    json_decref(player);
    return *wanted->player_id || progress_say("the site has no player \"%s\"", name);
}

/* A mistyped id would give an empty copy, which would then refuse the right one. */
static bool find_tournament(Pull *pull, const char *id) {
    json_t *tournament;
    if (!source_look_up(&pull->source, "/v1/tournaments/", id, &tournament))
        return false;
    bool exists = tournament;
    json_decref(tournament);
    return exists || progress_say("the site has no tournament with the id \"%s\"", id);
}

static bool refuse_filters(const Copy *copy) {
    const Origin *origin = &copy->origin;
    Buffer why = {0};
    buffer_format(&why, "it was pulled with other filters (%s", origin->filters);
    if (*origin->player_id)
        buffer_format(&why, "%splayer=%s", *origin->filters ? "&" : "", origin->player_name);
    else if (!*origin->filters)
        buffer_text(&why, "none");
    buffer_text(&why, "). Give those, or pull into a new file");
    copy_refuse(copy, why.data);
    buffer_free(&why);
    return false;
}

static bool settle_filters(Pull *pull) {
    const PullSettings *settings = pull->settings;
    const Origin *origin = &pull->copy.origin;
    snprintf(pull->wanted.filters, sizeof pull->wanted.filters, "%s", settings->filters);
    if (settings->player && !find_player(pull, settings->player))
        return false;
    if (is_new(&pull->copy))
        return !settings->tournament || find_tournament(pull, settings->tournament);
    return (strcmp(origin->filters, pull->wanted.filters) == 0 &&
            strcmp(origin->player_id, pull->wanted.player_id) == 0) ||
           refuse_filters(&pull->copy);
}

static bool begin_answer(void *context, const ExportHead *head) {
    Pull *pull = context;
    Copy *copy = &pull->copy;
    if (!is_new(copy) && strcmp(copy->origin.site, head->site) != 0)
        return copy_refuse(copy, "it is a copy of another site. Pull into a new file");
    pull->last_change = head->last_change;
    pull->changes = head->changes;
    pull->changes_passed = 0;
    /* The second sign is of a site whose files were put back without its knowing. */
    bool was_restored = !is_new(copy) && (head->restored_after != copy->origin.restored_after ||
                                          head->last_change < copy->change);
    if (pull->has_begun && !was_restored)
        return true;
    if (was_restored && ++pull->restarts > MOST_RESTARTS)
        return progress_say("the site keeps going back in time. Do several databases answer at "
                            "this address?");
    if (was_restored) {
        progress_say("the site was restored from a backup, so every match is read again");
        copy->change = 0;
    }
    copy->origin = pull->wanted;
    copy->origin.restored_after = head->restored_after;
    memcpy(copy->origin.site, head->site, sizeof head->site);
    pull->has_begun = copy->kind->begin(copy, was_restored);
    pull->must_ask_again = pull->has_begun && was_restored;
    return pull->has_begun && !was_restored;
}

static bool save(Pull *pull) {
    bool is_saved = !pull->has_begun || pull->copy.kind->save(&pull->copy);
    pull->saved_ms = now_steady_ms();
    return is_saved;
}

static bool take_record(void *context, const Record *record) {
    Pull *pull = context;
    if (!pull->copy.kind->add(&pull->copy, record))
        return false;
    /* A step that is longer than the whole answer is the leap that a restore leaves. */
    int64_t step = record->change - pull->copy.change;
    pull->changes_passed += step <= pull->changes ? step : 1;
    pull->copy.change = record->change;
    pull->received++;
    pull->has_brought_any = true;
    double share = (double)pull->changes_passed / (double)MAX(pull->changes, 1);
    progress_show("pulling", pull->received, MIN(share, 1));
    return now_steady_ms() - pull->saved_ms < SAVE_EVERY_MS || save(pull);
}

static ExportEnd read_answer(Pull *pull) {
    const Origin *wanted = &pull->wanted;
    Buffer filters = {0};
    buffer_text(&filters, wanted->filters);
    if (*wanted->player_id)
        buffer_format(&filters, "%splayer_id=%s", filters.size ? "&" : "", wanted->player_id);
    pull->must_ask_again = false;
    pull->has_brought_any = false;
    pull->saved_ms = now_steady_ms();
    ExportEnd end = source_export(&pull->source, filters.data, pull->copy.change,
                                  &(ExportReader){begin_answer, take_record, pull});
    buffer_free(&filters);
    return end;
}

/* A match that changes while an answer is under way moves beyond that answer's end. So we ask
 * until nothing comes, which also mends an answer that a proxy cut short and passed off as whole.
 * A busy site always has more, and there we stop after catching up a few times. */
static bool read_to_the_end(Pull *pull) {
    for (int readings = 0; readings < MOST_READINGS;) {
        int64_t goal = pull->last_change;
        ExportEnd end = read_answer(pull);
        if (pull->must_ask_again)
            continue;
        if (end == EXPORT_STOPPED || !save(pull))
            return false;
        if (end == EXPORT_FAILED && !source_await_retry(&pull->source))
            return false;
        if (end == EXPORT_WHOLE && !pull->has_brought_any)
            break;
        readings += end == EXPORT_WHOLE && pull->copy.change >= goal;
    }
    return true;
}

static void report(const Copy *copy) {
    const Tally *tally = &copy->tally;
    if (tally->undone)
        progress_say("what the site has lost may exist nowhere else, and is set aside in %s",
                     copy->undone_place.data);
    printf("%s: %" PRId64 " new, %" PRId64 " changed, %" PRId64 " undone; it holds %" PRId64
           " %s\n",
           copy->name, tally->added, tally->changed, tally->undone, tally->held,
           tally->held == 1 ? "match" : "matches");
}

static bool update(Pull *pull) {
    const PullSettings *settings = pull->settings;
    Copy *copy = &pull->copy;
    source_open(&pull->source, settings->server, settings->token, settings->patience_s);
    bool is_done = copy->kind->open(copy) && settle_filters(pull) && read_to_the_end(pull) &&
                   copy->kind->finish(copy);
    copy->kind->close(copy);
    source_close(&pull->source);
    progress_clear();
    return is_done;
}

int pull_run(const PullSettings *settings) {
    Pull pull = {settings};
    bool is_done = copy_lock(&pull.copy, settings->to) &&
                   choose_kind(&pull.copy, settings->format) && update(&pull);
    if (is_done)
        report(&pull.copy);
    else if (halt_is_set())
        progress_say("interrupted after %" PRId64 " records. The next pull goes on from there",
                     pull.received);
    copy_unlock(&pull.copy);
    if (is_done)
        return EXIT_SUCCESS;
    return halt_is_set() ? EXIT_INTERRUPTED : EXIT_FAILURE;
}
