#include "api/class_list.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/headings.h"
#include "api/sheet.h"
#include "api/wording.h"
#include "common/memory.h"
#include "db/tournament_records.h"

enum { MOST_TITLE_ROWS = 100, MOST_COLUMNS = 256, NO_COLUMN = -1 };

bool class_list_blame(int row, Problem *problem) {
    ProblemCode code = problem->code;
    const char *rule = problem->rule;
    problem_field(problem, "rows", "Row %d: %s", row, problem->detail);
    problem->code = code;
    problem->row = row;
    return problem_name_rule(problem, rule);
}

__attribute__((format(printf, 4, 5))) static bool
refuse(int row, Problem *problem, const char *rule, const char *format, ...) {
    char detail[sizeof problem->detail];
    va_list values;
    va_start(values, format);
    vsnprintf(detail, sizeof detail, format, values);
    va_end(values);
    problem_field(problem, "rows", "%s", detail);
    problem->rule = rule;
    return row ? class_list_blame(row, problem) : false;
}

typedef struct {
    int of[COLUMN_OTHER]; /* by kind */
    int found;
    int rival; /* a second column of one kind, or NO_COLUMN */
} Columns;

static Columns find_columns(const json_t *headings) {
    Columns columns = {{NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN}, .rival = NO_COLUMN};
    for (int i = 0; i < (int)json_array_size(headings) && i < MOST_COLUMNS; i++) {
        ColumnKind kind =
            *sheet_cell(headings, i) ? heading_kind(sheet_cell(headings, i)) : COLUMN_OTHER;
        if (kind != COLUMN_OTHER)
            *(columns.of[kind] == NO_COLUMN ? &columns.of[kind] : &columns.rival) = i;
        columns.found += kind != COLUMN_OTHER;
    }
    /* Beside only one of the two parts, "Name" or "Nom" is the other. */
    int *parts = columns.of;
    if (parts[COLUMN_NAME] != NO_COLUMN &&
        (parts[COLUMN_FIRST_NAME] == NO_COLUMN) != (parts[COLUMN_LAST_NAME] == NO_COLUMN)) {
        parts[parts[COLUMN_LAST_NAME] == NO_COLUMN ? COLUMN_LAST_NAME : COLUMN_FIRST_NAME] =
            parts[COLUMN_NAME];
        parts[COLUMN_NAME] = NO_COLUMN;
    }
    return columns;
}

static bool check_columns(const Columns *columns, const json_t *headings, int row,
                          Problem *problem) {
    if (columns->rival == NO_COLUMN)
        return true;
    const char *rival = sheet_cell(headings, columns->rival);
    int first = 0;
    while (heading_kind(sheet_cell(headings, first)) != heading_kind(rival))
        first++;
    Quote quotes[] = {wording_quote(sheet_cell(headings, first)), wording_quote(rival)};
    return refuse(row, problem, "rival_columns",
                  "The columns %s and %s could both be the %s, so the list is ambiguous. Rename or "
                  "delete one.",
                  quotes[0].text, quotes[1].text,
                  heading_kind(rival) == COLUMN_ID       ? "id"
                  : heading_kind(rival) == COLUMN_PLAYER ? "player"
                                                         : "name");
}

static void note_ignored(ClassList *list, const json_t *headings) {
    for (int i = 0; i < (int)json_array_size(headings) &&
                    json_array_size(list->ignored_columns) < MOST_COLUMNS;
         i++) {
        const char *heading = sheet_cell(headings, i);
        bool is_known = !*heading || heading_kind(heading) != COLUMN_OTHER;
        for (size_t j = 0; !is_known && j < json_array_size(list->ignored_columns); j++)
            is_known = !strcmp(heading, sheet_cell(list->ignored_columns, (int)j));
        if (!is_known)
            json_array_append_new(list->ignored_columns, json_string_nocheck(heading));
    }
}

/* A spreadsheet's cell may begin with an apostrophe that only keeps it text. */
static const char *text_in(const json_t *cells, int column, bool is_a_sheet) {
    const char *cell = sheet_cell(cells, column);
    return cell + (is_a_sheet && *cell == '\'' && cell[1] && !(cell[1] >= 'a' && cell[1] <= 'z'));
}

static bool take_text(const char *text, int row, char **kept, Problem *problem) {
    if (unicode_count(text, strlen(text)) > ROSTER_LABEL_CHARACTERS)
        return refuse(row, problem, "too_long", "%s is over %d characters.",
                      wording_quote(text).text, ROSTER_LABEL_CHARACTERS);
    *kept = unicode_one_line(text);
    return true;
}

/* As 2.2001E+11, whose last digits are lost. */
static bool is_rounded(const char *id) {
    const char *exponent = id + strspn(id, "0123456789.,");
    return exponent > id + 1 && (id[1] == '.' || id[1] == ',') && !strncasecmp(exponent, "e+", 2);
}

static bool check_row(const ClassList *list, const ClassRow *row, bool needs_name,
                      Problem *problem) {
    if (!*row->label && !*row->player && (needs_name || !*row->external_id))
        return refuse(row->row, problem, "no_name",
                      "It has no name. Give it one, or delete the row.");
    if (is_rounded(row->external_id))
        return refuse(row->row, problem, "rounded_id",
                      "The spreadsheet has rounded the id to %s. Format that column as text, and "
                      "save it again.",
                      wording_quote(row->external_id).text);
    for (const ClassRow *other = list->rows; other < row; other++) {
        if (*row->external_id && !strcmp(row->external_id, other->external_id))
            return refuse(row->row, problem, "same_id", "Row %d has the id %s too.", other->row,
                          wording_quote(row->external_id).text);
        if (!*row->player && !*other->player && (!*row->external_id || !*other->external_id) &&
            *row->label && !strcmp(row->label, other->label))
            return refuse(
                row->row, problem, "same_name",
                "Row %d has the name %s too, which is ambiguous. Give each an id, or delete one.",
                other->row, wording_quote(row->label).text);
    }
    return true;
}

static bool add_row(ClassList *list, const Columns *columns, const json_t *cells, int number,
                    bool is_a_sheet, Problem *problem) {
    if (list->count == CLASS_LIST_MAX_ROWS)
        return refuse(number, problem, "too_many_rows", "A list has %d people at most.",
                      CLASS_LIST_MAX_ROWS);
    const char *texts[COLUMN_OTHER];
    for (int kind = 0; kind < COLUMN_OTHER; kind++)
        texts[kind] = text_in(cells, columns->of[kind], is_a_sheet);
    const char *first = texts[COLUMN_FIRST_NAME], *last = texts[COLUMN_LAST_NAME];
    Buffer joined = {0};
    buffer_format(&joined, "%s%s%s", first, *first && *last ? " " : "", last);
    ClassRow *row = &list->rows[list->count++];
    *row = (ClassRow){number};
    bool needs_name = columns->of[COLUMN_PLAYER] == NO_COLUMN &&
                      columns->found > (columns->of[COLUMN_ID] != NO_COLUMN);
    bool is_good = take_text(*texts[COLUMN_NAME] ? texts[COLUMN_NAME] : joined.data, number,
                             &row->label, problem) &&
                   take_text(texts[COLUMN_ID], number, &row->external_id, problem) &&
                   take_text(texts[COLUMN_PLAYER], number, &row->player, problem) &&
                   check_row(list, row, needs_name, problem);
    buffer_free(&joined);
    return is_good;
}

static int width_of(const json_t *cells) {
    int width = (int)json_array_size(cells);
    while (width && !*sheet_cell(cells, width - 1))
        width--;
    return width;
}

/* One way to read the file. */
typedef struct {
    json_t *table;
    int heading_index, unclosed_row, overlong_row;
    Columns columns;
} Layout;

static Layout try_delimiter(Span text, char delimiter) {
    Layout layout = {0};
    layout.table = sheet_split(text, delimiter, &layout.unclosed_row);
    for (int i = 0; i < MOST_TITLE_ROWS; i++) {
        Columns columns = find_columns(json_array_get(layout.table, (size_t)i));
        if (columns.found > layout.columns.found) {
            layout.columns = columns;
            layout.heading_index = i;
        }
    }
    int room = (int)json_array_size(json_array_get(layout.table, (size_t)layout.heading_index));
    for (size_t i = json_array_size(layout.table); i > (size_t)layout.heading_index; i--)
        if (width_of(json_array_get(layout.table, i - 1)) > room)
            layout.overlong_row = (int)i;
    return layout;
}

static bool is_better(const Layout *a, const Layout *b) {
    if (a->columns.found != b->columns.found)
        return a->columns.found > b->columns.found;
    /* With one column, a name may hold what is a delimiter elsewhere. */
    size_t widths[] = {json_array_size(json_array_get(a->table, (size_t)a->heading_index)),
                       json_array_size(json_array_get(b->table, (size_t)b->heading_index))};
    return widths[0] != widths[1] ? widths[0] > widths[1] : b->overlong_row && !a->overlong_row;
}

static Layout find_layout(Span text) {
    Layout best = try_delimiter(text, *SHEET_DELIMITERS);
    for (const char *delimiter = &SHEET_DELIMITERS[1]; *delimiter; delimiter++) {
        Layout other = try_delimiter(text, *delimiter);
        bool wins = is_better(&other, &best);
        json_decref(wins ? best.table : other.table);
        best = wins ? other : best;
    }
    return best;
}

static bool is_a_total(const json_t *cells) {
    int first = 0;
    while (!*sheet_cell(cells, first))
        first++;
    const char *text = sheet_cell(cells, first);
    Span word = {text, strcspn(text, ": ")};
    return (span_is_word(word, "total") || span_is_word(word, "totals") ||
            span_is_word(word, "effectif")) &&
           !text[word.size + strspn(text + word.size, ": 0123456789")];
}

static bool read_table(const Layout *layout, ClassList *list, Problem *problem) {
    const json_t *headings = json_array_get(layout->table, (size_t)layout->heading_index);
    if (layout->unclosed_row)
        return refuse(layout->unclosed_row, problem, "open_quote",
                      "A quotation mark is opened here, and never closed.");
    if (!layout->columns.found)
        return refuse(
            0, problem, "no_headings",
            "No row has a heading such as \"Name\", \"First name\", \"Nom\", \"ID\" or \"player\". "
            "Put one above each column. With curl, send the file as --data-binary @file.");
    if (!check_columns(&layout->columns, headings, layout->heading_index + 1, problem))
        return false;
    if (layout->overlong_row)
        return refuse(layout->overlong_row, problem, "extra_cells",
                      "It has more cells than there are headings, so it is ambiguous. A name with "
                      "a comma needs quotation marks.");
    note_ignored(list, headings);
    for (size_t i = (size_t)layout->heading_index + 1; i < json_array_size(layout->table); i++) {
        const json_t *cells = json_array_get(layout->table, i);
        if (width_of(cells) && !json_equal(cells, headings) && !is_a_total(cells) &&
            !add_row(list, &layout->columns, cells, (int)i + 1, true, problem))
            return false;
    }
    return list->count || refuse(0, problem, "nobody",
                                 "There is nobody under the headings. With curl, send the file as "
                                 "--data-binary @file, since -d drops its line ends.");
}

static void begin(ClassList *list) {
    *list = (ClassList){memory_new(CLASS_LIST_MAX_ROWS * sizeof(ClassRow)),
                        .ignored_columns = json_array()};
}

bool class_list_read_file(Span file, ClassList *list, Problem *problem) {
    begin(list);
    Buffer text = {0};
    Layout layout = {0};
    bool is_good =
        sheet_decode(file, &text, problem) || refuse(0, problem, "not_text", "%s", problem->detail);
    if (is_good) {
        layout = find_layout((Span){text.data, text.size});
        is_good = read_table(&layout, list, problem);
    }
    json_decref(layout.table);
    buffer_free(&text);
    return is_good;
}

/* False for a value that is neither text, a whole number nor null. */
static bool add_cell(json_t *cells, const json_t *value) {
    Span text = json_is_string(value)
                    ? unicode_trim(json_string_value(value), json_string_length(value))
                    : (Span){""};
    json_array_append_new(cells,
                          json_is_integer(value)
                              ? json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value))
                              : json_stringn_nocheck(text.bytes, text.size));
    return json_is_string(value) || json_is_integer(value) || json_is_null(value);
}

static bool read_object(ClassList *list, const json_t *object, int number, Problem *problem) {
    json_t *headings = json_array(), *cells = json_array(), *value;
    bool is_good = json_is_object(object) ||
                   refuse(number, problem, "not_a_row",
                          "A row is an object, such as {\"name\": \"Ada\", \"id\": \"007\"}.");
    const char *key;
    json_object_foreach((json_t *)object, key, value) {
        json_array_append_new(headings, json_string_nocheck(key));
        if (!add_cell(cells, value) && is_good && heading_kind(key) != COLUMN_OTHER)
            is_good =
                refuse(number, problem, "not_a_row", "%s must be text.", wording_quote(key).text);
    }
    Columns columns = find_columns(headings);
    note_ignored(list, headings);
    is_good = is_good && check_columns(&columns, headings, number, problem) &&
              add_row(list, &columns, cells, number, false, problem);
    json_decref(headings);
    json_decref(cells);
    return is_good;
}

bool class_list_read_rows(const json_t *rows, ClassList *list, Problem *problem) {
    begin(list);
    bool is_good = json_array_size(rows) || refuse(0, problem, "nobody", "\"rows\" has nobody.");
    for (size_t i = 0; is_good && i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_t *object = json_is_string(row) ? json_pack("{sO}", "name", row) : json_incref(row);
        is_good = read_object(list, object, (int)i + 1, problem);
        json_decref(object);
    }
    return is_good;
}

void class_list_free(ClassList *list) {
    for (int i = 0; i < list->count; i++) {
        free(list->rows[i].label);
        free(list->rows[i].external_id);
        free(list->rows[i].player);
    }
    free(list->rows);
    json_decref(list->ignored_columns);
    *list = (ClassList){0};
}
