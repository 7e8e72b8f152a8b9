/* A class list is a table with a row of headings somewhere near its top. It is read in the steps of
 * reading.h: where the table is, which columns hold the names, which rows are not pupils, which
 * column holds the ids, and then who the people are. Rows in JSON become such a table too.
 *
 * Every step is taken even after one has failed, so that a preview has the whole table to show. The
 * list is refused for the first fault. */
#include "server/features/class_lists/class_list.h"

#include <stdlib.h>

#include "api/sheet.h"
#include "common/memory.h"
#include "server/features/class_lists/reading.h"

bool class_list_decode(Span file, const char *charset, Buffer *text, Problem *problem) {
    if (sheet_decode_as(file, charset, text, problem))
        return true;
    bool is_text = strcmp(problem->rule, "not_text") != 0;
    return refuse_list(
        0, problem, problem->rule, "%s%s", problem->detail,
        is_text ? " Or name its charset, as ?charset=windows-1252 or ?charset=macintosh." : "");
}

bool class_list_overrule(ClassList *list, const json_t *query, Problem *problem) {
    return overrides_read(query, &list->overrides, problem);
}

static bool check_size(ListReading *reading, Problem *problem) {
    if (reading->grid.surplus_row)
        return refuse_list(reading->grid.surplus_row, problem, "too_many_rows",
                           "A list has %d people at most, and %d rows in all.", CLASS_LIST_MAX_ROWS,
                           GRID_MAX_ROWS);
    return overrides_check_rows(reading->overrides, reading->grid.last_row, problem);
}

/* A column that the sender takes for a name or an id is no longer a player's. */
static bool check_columns(ListReading *reading, Problem *problem) {
    if (reading_is_name(reading, reading->player) || reading->player == reading->id)
        reading->player = NULL;
    if (reading_is_name(reading, reading->player_id) || reading->player_id == reading->id)
        reading->player_id = NULL;
    if (reading->whole_name || reading->name_part_count || reading->id || reading->player ||
        reading->player_id || reading->first_below == reading->grid.count || reading->is_json)
        return true;
    return refuse_list(0, problem, "no_headings",
                       "No column is known to hold names or ids. Say which do with name_columns or "
                       "id_column, by their headings or their numbers from 1.");
}

static bool check_somebody(const ClassList *list, Problem *problem) {
    if (list->count)
        return true;
    bool is_all_skipped =
        list->skipped_count && list->skipped[list->skipped_count - 1].why != SKIP_TITLE;
    if (is_all_skipped)
        return refuse_list(0, problem, "nobody",
                           "There is nobody left, since every row is skipped. See skip_rows and "
                           "keep_rows.");
    return refuse_list(0, problem, "nobody", "%s",
                       list->delimiter
                           ? "There is nobody under the headings. With curl, send the "
                             "file as --data-binary @file, since -d drops its line ends."
                           : "The list has nobody.");
}

/* Takes the steps that follow the layout, which `is_good` unless it has set the problem. */
static bool read_grid(ClassList *list, bool is_good, Problem *problem) {
    static bool (*const STEPS[])(ListReading *, Problem *) = {
        check_size,         reading_find_columns, reading_choose_names,
        reading_judge_rows, reading_choose_id,    check_columns};
    ListReading *reading = list->reading;
    reading->verdicts = memory_new(((size_t)reading->grid.count + 1) * sizeof(RowVerdict));
    Problem later;
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++)
        is_good = STEPS[i](reading, is_good ? problem : &later) && is_good;
    is_good = reading_take_people(reading, list, is_good ? problem : &later) && is_good;
    return is_good && check_somebody(list, problem);
}

static ListReading *begin_reading(ClassList *list) {
    list->reading = memory_new(sizeof(ListReading));
    list->reading->overrides = &list->overrides;
    list->reading->is_json = list->is_json;
    return list->reading;
}

bool class_list_read_text(Span text, ClassList *list, Problem *problem) {
    ListReading *reading = begin_reading(list);
    bool is_good = reading_find_layout(reading, text, &list->delimiter, problem);
    list->heading_row = reading->headings->number;
    return read_grid(list, is_good, problem);
}

bool class_list_read_rows(const json_t *rows, ClassList *list, Problem *problem) {
    list->is_json = true;
    ListReading *reading = begin_reading(list);
    reading->headings = &reading->grid.keys;
    bool is_good = grid_from_json(rows, &reading->grid, problem) &&
                   (!list->overrides.heading_row ||
                    problem_field(problem, "heading_row",
                                  "\"heading_row\" is for a file. In JSON, the keys of each row "
                                  "are its headings."));
    return read_grid(list, is_good, problem);
}

bool class_list_add(ClassList *list, const char *label, const char *external_id, const char *player,
                    const char *player_id, Problem *problem) {
    int number = list->count + list->skipped_count + 1;
    if (row_set_has(&list->overrides.skip_rows, number)) {
        class_list_note_skipped(list, number, SKIP_ASKED, *label ? label : player);
        return true;
    }
    if (!class_list_has_room(list, number, problem))
        return false;
    list->rows[list->count++] =
        (ClassRow){number, unicode_one_line(label), unicode_one_line(external_id),
                   unicode_one_line(player), unicode_one_line(player_id)};
    return true;
}

bool class_list_end_adding(ClassList *list, Problem *problem) {
    return overrides_check_rows(&list->overrides, list->count + list->skipped_count, problem) &&
           check_somebody(list, problem);
}

void class_list_free(ClassList *list) {
    for (int i = 0; i < list->count; i++) {
        free(list->rows[i].label);
        free(list->rows[i].external_id);
        free(list->rows[i].player);
        free(list->rows[i].player_id);
    }
    free(list->rows);
    free(list->skipped);
    overrides_free(&list->overrides);
    buffer_free(&list->file.bytes);
    buffer_free(&list->file.text);
    if (list->reading) {
        grid_free(&list->reading->grid);
        free(list->reading->verdicts);
        free(list->reading);
    }
    *list = (ClassList){0};
}
