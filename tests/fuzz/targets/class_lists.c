/* A class list's file, with and without overrides, and the names that are derived from it. */
#include <string.h>

#include "api/emit.h"
#include "api/fields.h"
#include "api/names.h"
#include "api/sheet.h"
#include "server/features/class_lists/view.h"
#include "tests/fuzz/fuzz.h"

static bool is_one_line(const char *text) {
    return unicode_valid_size(text, strlen(text)) == strlen(text) && !strpbrk(text, "\r\n");
}

static void check_person(const ClassList *list, const ClassRow *row) {
    check(is_one_line(row->label) && is_one_line(row->external_id) && is_one_line(row->player) &&
          is_one_line(row->player_id));
    check(*row->label || *row->external_id || *row->player || *row->player_id);
    check(!row_set_has(&list->overrides.skip_rows, row->row));
    for (const ClassRow *other = list->rows; other < row; other++)
        check(!*row->external_id || strcmp(row->external_id, other->external_id) != 0);
    char name[NAME_TEXT_SIZE], again[NAME_TEXT_SIZE];
    if (name_derive(row->label, row->row, name))
        check(name_check(name, "name", again, &(Problem){0}) && strcmp(name, again) == 0);
}

/* The file is split again, and compared with what the answer says of it. */
typedef struct {
    const ClassList *list;
    int rows;
    json_t *columns; /* an object with a key for each that holds something */
} Tally;

static void tally_row(const SheetRow *row, void *context) {
    Tally *tally = context;
    const ClassList *list = tally->list;
    int uses = row->number == list->heading_row;
    for (int i = 0; i < list->count; i++)
        uses += list->rows[i].row == row->number;
    for (int i = 0; i < list->skipped_count; i++) {
        uses += list->skipped[i].row == row->number;
        check(!row_set_has(&list->overrides.keep_rows, list->skipped[i].row));
    }
    check(uses == (row->width > 0));
    tally->rows += uses;
    for (int column = 0; row->number >= list->heading_row && column < row->width; column++)
        if (*sheet_cell(row, column))
            json_object_setn_new_nocheck(tally->columns, (char *)&column, sizeof column,
                                         json_true());
    /* A column that is added after the last cell must come before the line's end. */
    Span last = sheet_cell_source(row, list->delimiter, row->count - 1);
    check(last.bytes + last.size == row->source.bytes + row->source.size);
}

/* Every row that is not empty is a person, the headings or skipped, and every column is named. */
static void check_nothing_is_dropped(Span text, const ClassList *list, const json_t *answer) {
    Tally tally = {list, .columns = json_object()};
    sheet_split(text, list->delimiter, tally_row, &tally);
    check(tally.rows == list->count + list->skipped_count + (list->heading_row > 0));
    size_t i, named = field_list_size(answer, "ignored_columns");
    json_t *column;
    json_array_foreach(json_object_get(json_object_get(answer, "table"), "columns"), i, column) {
        named += !field_is(column, "use", "ignored");
    }
    check(named == json_object_size(tally.columns));
    json_decref(tally.columns);
}

/* It is JSON whatever the list was. */
static json_t *preview(const ClassList *list) {
    Buffer out = {0};
    emit_object(&out, NULL);
    class_list_emit_reading(&out, list);
    class_list_emit_table(&out, list);
    emit_object_end(&out);
    json_t *answer = json_loadb(out.data, out.size, JSON_REJECT_DUPLICATES, NULL);
    check(answer);
    buffer_free(&out);
    return answer;
}

/* `overrides` is a checked query. */
static void read_as(Span file, const char *charset, const char *overrides) {
    json_auto_t *query = json_loads(overrides, 0, NULL);
    ClassList list = {0};
    Problem problem = {0};
    Buffer decoded = {0};
    check(class_list_overrule(&list, query, &problem));
    bool is_good = class_list_decode(file, charset, &decoded, &problem);
    Span text = {decoded.data, decoded.size};
    json_auto_t *rows = is_good ? json_loadb(text.bytes, text.size, 0, NULL) : NULL;
    if (is_good)
        is_good = json_is_array(rows) ? class_list_read_rows(rows, &list, &problem)
                                      : class_list_read_text(text, &list, &problem);
    json_auto_t *answer = preview(&list);
    if (is_good) {
        check(list.count > 0 && list.count == field_integer(answer, "people", 0));
        for (int i = 0; i < list.count; i++)
            check_person(&list, &list.rows[i]);
        if (list.is_json)
            check(list.count + list.skipped_count == (int)json_array_size(rows));
        else
            check_nothing_is_dropped(text, &list, answer);
    } else {
        check_refusal(&problem);
    }
    class_list_free(&list);
    buffer_free(&decoded);
}

void fuzz_one(char *text, size_t size) {
    static const char *const CHARSETS[] = {"windows-1252", "gb18030", "utf-16"};
    static const char *const OVERRIDES[] = {
        "{\"heading_row\": 0, \"name_columns\": [\"2\", \"1\"], \"id_column\": \"3\"}",
        "{\"heading_row\": 0}",
        "{\"heading_row\": 2, \"keep_rows\": [\"1\", \"3-99\"]}",
        "{\"name_columns\": [\"Nom\", \"Prénom\"], \"skip_rows\": [\"3-4\"]}",
        "{\"name_columns\": [\"none\"], \"id_column\": \"1\"}",
        "{\"name_columns\": [\"1\"], \"id_column\": \"email\", \"keep_rows\": [\"2\"]}",
        "{\"id_column\": \"none\", \"skip_rows\": [\"2\"], \"keep_rows\": [\"3\"]}",
    };
    read_as((Span){text, size}, NULL, "{}");
    read_as((Span){text, size}, CHARSETS[size % 3], "{}");
    read_as((Span){text, size}, NULL, OVERRIDES[size % (sizeof OVERRIDES / sizeof *OVERRIDES)]);
}
