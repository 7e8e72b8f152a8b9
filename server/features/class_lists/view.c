#include "server/features/class_lists/view.h"

#include <stdio.h>

#include "api/emit.h"
#include "server/features/class_lists/reading.h"

/* A heading or a cell may be the whole file, and six times that as JSON. */
enum { LONGEST_SHOWN_HEADING = 1024, LONGEST_SHOWN_CELL = 100, MOST_SHOWN_COLUMNS = 64 };

static const char *const SKIP_REASONS[] = {
    [SKIP_NONE] = NULL,
    [SKIP_TITLE] = "title",
    [SKIP_HEADINGS] = "headings",
    [SKIP_ABOUT_COLUMNS] = "about_columns",
    [SKIP_SUMMARY] = "summary",
    [SKIP_TEST_STUDENT] = "test_student",
    [SKIP_NOT_A_PUPIL] = "not_a_pupil",
    [SKIP_LEFT] = "left",
    [SKIP_ASKED] = "asked",
};

static const ListReading *reading_of(const ClassList *list) {
    static const ListReading NOTHING;
    return list->reading ? list->reading : &NOTHING;
}

static void emit_cut(Buffer *out, const char *name, const char *text, size_t limit) {
    char shown[LONGEST_SHOWN_HEADING + 1];
    size_t size = unicode_cut(text, strlen(text), limit);
    memcpy(shown, text, size);
    shown[size] = '\0';
    emit_text(out, name, shown);
}

static void emit_column(Buffer *out, const char *name, const ListColumn *column) {
    char number[16];
    if (!column) {
        emit_null(out, name);
        return;
    }
    snprintf(number, sizeof number, "%d", column->place + 1);
    emit_cut(out, name, *column->heading ? column->heading : number, LONGEST_SHOWN_HEADING);
}

/* NULL if it has none. */
static const char *use_of(const ListReading *reading, const ListColumn *column) {
    if (reading_is_name(reading, column))
        return "name";
    if (column == reading->id)
        return "id";
    if (column == reading->player)
        return "player";
    return column == reading->player_id ? "player_id" : NULL;
}

void class_list_emit_reading(Buffer *out, const ClassList *list) {
    const ListReading *reading = reading_of(list);
    emit_object(out, "columns");
    emit_list(out, "name");
    if (reading->whole_name)
        emit_column(out, NULL, reading->whole_name);
    for (int i = 0; i < reading->name_part_count; i++)
        emit_column(out, NULL, reading->name_parts[i]);
    emit_list_end(out);
    emit_column(out, "id", reading->id);
    emit_column(out, "player", reading->player);
    emit_column(out, "player_id", reading->player_id);
    emit_object_end(out);

    emit_list(out, "ignored_columns");
    for (int i = 0; i < reading->column_count; i++)
        if (!use_of(reading, &reading->columns[i]))
            emit_column(out, NULL, &reading->columns[i]);
    emit_list_end(out);

    emit_list(out, "skipped");
    for (int i = 0; i < list->skipped_count; i++) {
        emit_object(out, NULL);
        emit_integer(out, "row", list->skipped[i].row);
        emit_text(out, "why", SKIP_REASONS[list->skipped[i].why]);
        emit_text(out, "text", list->skipped[i].text);
        emit_object_end(out);
    }
    emit_list_end(out);
}

typedef struct {
    const ListColumn *columns[MOST_SHOWN_COLUMNS];
    int count;
} Shown;

/* All that are used, and as many of the others as there is room for. */
static Shown choose_shown(const ListReading *reading) {
    int room = MOST_SHOWN_COLUMNS;
    for (int i = 0; i < reading->column_count; i++)
        room -= use_of(reading, &reading->columns[i]) != NULL;
    Shown shown = {0};
    for (int i = 0; i < reading->column_count; i++)
        if (use_of(reading, &reading->columns[i]) || room-- > 0)
            shown.columns[shown.count++] = &reading->columns[i];
    return shown;
}

static void emit_shown_columns(Buffer *out, const ListReading *reading, const Shown *shown) {
    emit_list(out, "columns");
    for (int i = 0; i < shown->count; i++) {
        const ListColumn *column = shown->columns[i];
        const char *use = use_of(reading, column);
        emit_object(out, NULL);
        emit_integer(out, "number", column->place + 1);
        emit_column(out, "heading", *column->heading ? column : NULL);
        emit_text(out, "use", use ? use : "ignored");
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_list(out, "name_order");
    if (reading->whole_name)
        emit_integer(out, NULL, reading->whole_name->place + 1);
    for (int i = 0; i < reading->name_part_count; i++)
        emit_integer(out, NULL, reading->name_parts[i]->place + 1);
    emit_list_end(out);
}

static void emit_row(Buffer *out, const ListReading *reading, int index, const Shown *shown) {
    const GridRow *row = &reading->grid.rows[index];
    const RowVerdict *verdict = &reading->verdicts[index];
    const char *why = row == reading->headings ? NULL : SKIP_REASONS[verdict->why];
    emit_object(out, NULL);
    emit_integer(out, "row", row->number);
    emit_text(out, "use", row == reading->headings ? "headings" : why ? "skipped" : "person");
    emit_text(out, "why", why);
    emit_text(out, "rule", verdict->rule);
    emit_text_or_null(out, "label", verdict->person ? verdict->person->label : NULL);
    emit_text_or_null(out, "external_id", verdict->person ? verdict->person->external_id : NULL);
    emit_list(out, "cells");
    for (int i = 0; i < shown->count; i++)
        emit_cut(out, NULL, grid_cell(row, shown->columns[i]->place), LONGEST_SHOWN_CELL);
    emit_list_end(out);
    emit_object_end(out);
}

void class_list_emit_table(Buffer *out, const ClassList *list) {
    const ListReading *reading = reading_of(list);
    int people = 0;
    for (int i = 0; i < reading->grid.count; i++)
        people += reading->verdicts[i].why == SKIP_NONE;
    emit_text(out, "charset", list->reading ? list->file.charset.name : NULL);
    emit_text_or_null(out, "delimiter", (char[]){list->delimiter, '\0'});
    emit_integer(out, "heading_row", list->heading_row);
    emit_integer(out, "people", people);

    Shown shown = choose_shown(reading);
    emit_object(out, "table");
    emit_shown_columns(out, reading, &shown);
    emit_list(out, "rows");
    for (int i = 0; i < reading->grid.count; i++)
        emit_row(out, reading, i, &shown);
    emit_list_end(out);
    emit_object_end(out);
}
