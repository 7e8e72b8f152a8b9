/* A list's columns: which there are, finding one, and reading its cells. */
#include <stdio.h>

#include "api/csv.h"
#include "api/wording.h"
#include "server/features/class_lists/reading.h"
#include "server/features/class_lists/refusal.h"
#include "server/features/class_lists/words.h"

Span reading_cell(const ListReading *reading, const GridRow *row, const ListColumn *column) {
    const char *cell = column ? grid_cell(row, column->place) : "";
    if (reading->is_json)
        return span_of(cell);
    Span text = span_of(csv_unguarded(cell));
    /* Exports write ="007" so that a spreadsheet keeps the zeros. */
    bool is_formula_of_text =
        span_starts_with(text, "=\"") && strchr(text.bytes + 2, '"') == text.bytes + text.size - 1;
    return is_formula_of_text ? (Span){text.bytes + 2, text.size - 3} : text;
}

static bool seems_a_person(const ListReading *reading, int index) {
    return reading->verdicts[index].seems == SKIP_NONE;
}

bool reading_is_filled(const ListReading *reading, const ListColumn *column) {
    for (int i = reading->first_below; i < reading->grid.count; i++)
        if (seems_a_person(reading, i) && *grid_cell(&reading->grid.rows[i], column->place))
            return true;
    return false;
}

static bool columns_agree(const ListReading *reading, const ListColumn *a, const ListColumn *b) {
    for (int i = reading->first_below; i < reading->grid.count; i++) {
        const GridRow *row = &reading->grid.rows[i];
        if (seems_a_person(reading, i) &&
            strcmp(grid_cell(row, a->place), grid_cell(row, b->place)) != 0)
            return false;
    }
    return true;
}

bool reading_find_only(const ListReading *reading, HeadingKind kind, const char *advice,
                       const ListColumn **found, Problem *problem) {
    *found = NULL;
    for (int i = 0; i < reading->column_count; i++) {
        const ListColumn *column = &reading->columns[i], *first = *found;
        if (column->kind != kind || !reading_is_filled(reading, column))
            continue;
        if (!first)
            *found = column;
        else if (!columns_agree(reading, first, column))
            return refuse_list(reading->headings->number, problem, "rival_columns",
                               "The columns %s (%d) and %s (%d) have headings that mean the same, "
                               "so the list is ambiguous. %s",
                               wording_quote(first->heading).text, first->place + 1,
                               wording_quote(column->heading).text, column->place + 1, advice);
    }
    return true;
}

static const ListColumn *refuse_name(const ListReading *reading, const char *name,
                                     const char *override, Problem *problem) {
    Alternatives headings = {name};
    for (int i = 0; i < reading->column_count; i++)
        if (*reading->columns[i].heading)
            alternatives_add(&headings, reading->columns[i].heading);
    problem_field(problem, override,
                  "\"%s\" names %s, but no such column holds anything.%s Give a heading, or a "
                  "column's number from 1.",
                  override, wording_quote(name).text, headings.guess);
    problem_name_rule(problem, "unknown_column");
    return NULL;
}

const ListColumn *reading_find_named(const ListReading *reading, const char *name,
                                     const char *override, Problem *problem) {
    const ListColumn *found = NULL, *rival = NULL;
    for (int i = 0; i < reading->column_count; i++) {
        const ListColumn *column = &reading->columns[i];
        char number[16];
        snprintf(number, sizeof number, "%d", column->place + 1);
        if (!strcmp(name, number)) /* so that every column has a name that is its alone */
            return column;
        if (cells_are_alike(column->heading, name))
            *(found ? &rival : &found) = column;
    }
    if (!rival)
        return found ? found : refuse_name(reading, name, override, problem);
    problem_field(problem, override,
                  "Columns %d and %d are both headed %s. Give \"%s\" the number of one.",
                  found->place + 1, rival->place + 1, wording_quote(name).text, override);
    problem_name_rule(problem, "rival_columns");
    return NULL;
}

/* Keeps the columns in order. False if there is no room for another. */
static bool note_columns_of(ListReading *reading, const GridRow *row) {
    ListColumn *columns = reading->columns;
    for (int i = 0, at = 0; i < row->count; i++) {
        int place = row->cells[i].column;
        while (at < reading->column_count && columns[at].place < place)
            at++;
        if (at < reading->column_count && columns[at].place == place)
            continue;
        if (reading->column_count == GRID_MAX_COLUMNS)
            return false;
        memmove(&columns[at + 1], &columns[at],
                (size_t)(reading->column_count++ - at) * sizeof *columns);
        const char *heading = grid_cell(reading->headings, place);
        columns[at] = (ListColumn){place, heading, heading_of(heading).kind};
    }
    return true;
}

static ListColumn *find_headed(ListReading *reading, const char *heading) {
    for (int i = 0; i < reading->column_count; i++)
        if (!strcasecmp(reading->columns[i].heading, heading))
            return &reading->columns[i];
    return NULL;
}

/* In our own standings, "name" is the account's, and only "label" is the pupil's. */
static void recognise_standings(ListReading *reading) {
    ListColumn *name = find_headed(reading, "name");
    if (name && find_headed(reading, "player_id") && !find_headed(reading, "player") &&
        (find_headed(reading, "label") || find_headed(reading, "sonneborn_berger")))
        name->kind = HEADING_PLAYER;
}

/* Even an empty column is taken, since it says that a row need not have a name. */
static bool choose_only(const ListReading *reading, HeadingKind kind, const ListColumn **chosen,
                        Problem *problem) {
    bool is_good = reading_find_only(reading, kind, "Rename or delete one.", chosen, problem);
    for (int i = 0; !*chosen && i < reading->column_count; i++)
        if (reading->columns[i].kind == kind)
            *chosen = &reading->columns[i];
    return is_good;
}

bool reading_find_columns(ListReading *reading, Problem *problem) {
    if (!note_columns_of(reading, reading->headings))
        return refuse_too_many_columns(reading->headings->number, problem);
    for (int i = reading->first_below; i < reading->grid.count; i++)
        if (!note_columns_of(reading, &reading->grid.rows[i]))
            return refuse_too_many_columns(reading->grid.rows[i].number, problem);
    recognise_standings(reading);
    return choose_only(reading, HEADING_PLAYER, &reading->player, problem) &&
           choose_only(reading, HEADING_PLAYER_ID, &reading->player_id, problem);
}
