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

/* As "1042" or "1042.py". Only names that the folder lists are tried, so none can lead out of it.
 */
static bool is_named(const char *file, const char *name) {
    size_t length = strlen(name);
    return !strncmp(file, name, length) && (!file[length] || file + length == strrchr(file, '.'));
}

/* NULL if there is none. Returns how many files have that name, executable or not, in `named`. */
static char *find_program(DIR *listing, const char *folder, const char *name, int *named) {
    char *found = NULL;
    int executables = 0;
    rewinddir(listing);
    for (const struct dirent *entry; name && *name && (entry = readdir(listing));) {
        if (!is_named(entry->d_name, name))
            continue;
        Buffer path = {0};
        buffer_format(&path, "%s/%s", folder, entry->d_name);
        char *program = program_find(path.data);
        buffer_free(&path);
        ++*named;
        if (program && executables++)
            free(program);
        else if (program)
            found = program;
    }
    if (executables > 1)
        free(found);
    return executables == 1 ? found : NULL;
}

static void add_bot(Roster *roster, const json_t *row, DIR *listing, const char *folder,
                    const BotSettings *settings) {
    const char *player = field_text(row, "player"), *id = field_text(row, "external_id");
    const char *token = field_text(row, "token");
    if (!player)
        return;
    int named = 0;
    char *program = find_program(listing, folder, id, &named);
    program = named ? program : find_program(listing, folder, player, &named);
    if (!program || !token) {
        log_line("%s%s%s: not playing: %s", player, id && *id ? ", " : "", id ? id : "",
                 !token  ? "the row has no token"
                 : named ? "exactly one of the files with its name must be executable"
                         : "no program is named after its external_id or player");
        free(program);
        return;
    }
    Bot *bot = &roster->bots[roster->count++];
    *bot = (Bot){settings, token, memory_new(2 * sizeof(char *))};
    bot->command[0] = program;
    snprintf(bot->prefix, sizeof bot->prefix, "%s: ", player);
}

bool roster_read(Span file, const char *folder, const BotSettings *settings, Roster *roster,
                 Problem *problem) {
    Buffer text = {0};
    *roster = (Roster){0};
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
    for (size_t i = 0; i < json_array_size(roster->rows); i++)
        add_bot(roster, json_array_get(roster->rows, i), listing, folder, settings);
    closedir(listing);
    return roster->count ||
           problem_set(problem, PROBLEM_NOT_FOUND,
                       "None of its rows has both a token and a program in %s.", folder);
}

void roster_free(Roster *roster) {
    for (int i = 0; i < roster->count; i++) {
        free(roster->bots[i].command[0]);
        free(roster->bots[i].command);
    }
    free(roster->bots);
    json_decref(roster->rows);
}
