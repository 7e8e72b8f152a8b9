#include "server/programs/bot/roster.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/csv.h"
#include "api/fields.h"
#include "api/sheet.h"
#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/programs/bot/pupil_files.h"
#include "server/programs/halt.h"
#include "server/programs/log_tail.h"

typedef struct {
    SheetRow headings;
    json_t *rows; /* NULL unless a heading is "token" */
} Table;

static void take_headings(Table *table, const SheetRow *row) {
    for (int column = 0; column < row->count; column++) {
        const char *heading = sheet_cell(row, column);
        sheet_add_cell(&table->headings, (Span){heading, strlen(heading)});
        if (!table->rows && !strcmp(heading, "token"))
            table->rows = json_array();
    }
}

/* With a column for each heading. A spreadsheet's protective apostrophe is dropped. */
static void take_row(const SheetRow *row, void *context) {
    Table *table = context;
    if (row->number == 1) {
        take_headings(table, row);
    } else if (table->rows) {
        json_t *named = json_object();
        for (int column = 0; column < table->headings.count; column++) {
            const char *cell = sheet_cell(row, column);
            if (*cell)
                json_object_set_new(named, sheet_cell(&table->headings, column),
                                    json_string(csv_unguarded(cell)));
        }
        json_array_append_new(table->rows, named);
    }
}

static json_t *read_rows(Span text) {
    json_t *answer = json_loadb(text.bytes, text.size, 0, NULL);
    json_t *rows = json_incref(json_is_array(answer) ? answer : json_object_get(answer, "items"));
    json_decref(answer);
    for (const char *delimiter = SHEET_DELIMITERS; !rows && *delimiter; delimiter++) {
        Table table = {0};
        sheet_split(text, *delimiter, take_row, &table);
        buffer_free(&table.headings.cells);
        rows = table.rows;
    }
    return rows;
}

static bool have_same(const json_t *row, const json_t *other, const char *column) {
    return field_text(row, column) &&
           json_equal(json_object_get(row, column), json_object_get(other, column));
}

/* A pupil may be there twice, as when a new slip has been added at the end. The last token counts,
 * since a new slip ends the earlier ones. */
static bool is_overruled(const json_t *rows, size_t place) {
    const json_t *row = json_array_get(rows, place);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *other = json_array_get(rows, i);
        if (have_same(row, other, "player_id") && field_text(other, "token") &&
            (i > place || !field_text(row, "token")))
            return true;
    }
    return false;
}

/* What the teacher knows a pupil by: the id, or else the label if nobody else has that. */
static const char *known_as(const json_t *rows, const json_t *row) {
    if (field_text(row, "external_id"))
        return field_text(row, "external_id");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *other = json_array_get(rows, i);
        if (other != row && have_same(row, other, "label") && !have_same(row, other, "player_id"))
            return NULL;
    }
    return field_text(row, "label");
}

/* The row's `player` is never used: pupils choose those names, and may swap them. */
static void add_bot(Roster *roster, const json_t *row, const ProgramFolder *folder,
                    const BotSettings *settings) {
    const char *player_id = field_text(row, "player_id"), *token = field_text(row, "token");
    const char *name = known_as(roster->rows, row);
    name = name ? name : player_id;
    if (!name) {
        if (token)
            log_line("a row is not playing: it has no external_id, label or player_id of its own");
        return;
    }
    int named = 0;
    char *program = pupil_file_find(folder, name, &named);
    program = named ? program : pupil_file_find(folder, player_id, &named);
    if (program && token) {
        Bot *bot = &roster->bots[roster->count++];
        *bot = (Bot){settings, token, .wanted_id = player_id};
        roster->programs[roster->program_count++].path = program;
        snprintf(bot->prefix, sizeof bot->prefix, "%.*s: ", RECORD_NAME_SIZE - 1, name);
        return;
    }
    free(program);
    if (field_is(row, "status", "removed")) {
        log_line("%s: not playing: the account has been deleted", name);
    } else if (!token) {
        log_line("%s: not playing: the row has no token", name);
        roster->lacks_tokens = true;
    } else if (named) {
        log_line("%s: not playing: exactly one of the files with its name must be a source file, "
                 "an archive or an executable",
                 name);
    } else {
        log_line("%s: not playing: no program in %s is named after it, as %s.py would be", name,
                 folder->path, name);
    }
}

bool roster_read(Span file, const char *folder, const BotSettings *settings, Roster *roster,
                 Problem *problem) {
    Buffer text = {0};
    if (sheet_decode(file, &text, problem) &&
        !(roster->rows = read_rows((Span){text.data, text.size})))
        problem_set(problem, PROBLEM_INVALID_FIELD,
                    "It has no column \"token\". Give the file that the server answered a class "
                    "list with, not the list itself.");
    buffer_free(&text);
    if (!roster->rows)
        return false;
    DIR *listing = opendir(folder);
    if (!listing)
        return problem_set(problem, PROBLEM_NOT_FOUND,
                           "The folder of programs, %s, cannot be read: %s.", folder,
                           strerror(errno));
    roster->bots = memory_new(json_array_size(roster->rows) * sizeof(Bot));
    roster->programs = memory_new(json_array_size(roster->rows) * sizeof(PupilProgram));
    for (size_t i = 0; i < json_array_size(roster->rows); i++)
        if (!is_overruled(roster->rows, i))
            add_bot(roster, json_array_get(roster->rows, i),
                    &(ProgramFolder){folder, listing, roster->builder}, settings);
    closedir(listing);
    if (roster->lacks_tokens)
        log_line("A pupil whom an earlier list enrolled gets no token when first entered. Send the "
                 "list to the same tournament again, and use that answer. Whoever has no token "
                 "even there is out of your reach, as after setting a password, and must run "
                 "their own program.");
    return roster->count ||
           problem_set(problem, PROBLEM_NOT_FOUND,
                       "None of its rows has both a token and a program in %s.", folder);
}

typedef struct {
    Roster *roster;
    const Bounds *bounds;
    atomic_int next;
} BuildQueue;

static void *build_some(void *argument) {
    BuildQueue *queue = argument;
    for (int i; (i = queue->next++) < queue->roster->program_count && !halt_is_set();) {
        PupilProgram *program = &queue->roster->programs[i];
        program->build = pupil_file_build(queue->roster->builder, program->path, queue->bounds);
    }
    return NULL;
}

static void report_failed_build(const Bot *bot, const PupilProgram *program) {
    log_line("%snot playing: %s cannot be built", bot->prefix, program->path);
    char *tail = log_tail(program->build->log, bot->prefix);
    fputs(tail, stderr);
    free(tail);
}

void roster_build(Roster *roster, const Bounds *bounds) {
    BuildQueue queue = {roster, bounds};
    int cores = sandbox_cores();
    pthread_t *threads = memory_new((size_t)cores * sizeof *threads);
    for (int i = 0; i < cores; i++)
        thread_start(&threads[i], "build", build_some, &queue);
    for (int i = 0; i < cores; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    roster->count = 0;
    for (int i = 0; i < roster->program_count && !halt_is_set(); i++) {
        PupilProgram *program = &roster->programs[i];
        if (program->build->status != BUILD_READY) {
            report_failed_build(&roster->bots[i], program);
            continue;
        }
        program->launch = program->build->launch;
        /* The server's clock would run while it waited for a core that another pupil holds. */
        program->launch.shares_cores = true;
        roster->bots[i].launch = &program->launch;
        roster->bots[roster->count++] = roster->bots[i];
    }
}

void roster_free(Roster *roster) {
    for (int i = 0; i < roster->program_count; i++) {
        building_release(roster->builder, roster->programs[i].build);
        free(roster->programs[i].path);
    }
    free(roster->programs);
    free(roster->bots);
    json_decref(roster->rows);
}
