/* A class list is a table with a row of headings somewhere near its top. Nothing says which
 * delimiter it uses, so it is split with each in turn, and the one under which the most headings
 * are recognised wins. Then it is split once more, and each row below the headings becomes a
 * person. No row is kept meanwhile, so a list takes little more memory than its text.
 *
 * Rows in JSON take the same way: each object is a table of one row, with its keys for headings. */
#include "server/features/class_lists/class_list.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/csv.h"
#include "api/sheet.h"
#include "api/wording.h"
#include "common/memory.h"
#include "server/features/class_lists/headings.h"
#include "server/features/tournaments/store/records.h"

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

static Columns find_columns(const SheetRow *headings) {
    Columns columns = {{NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN}, .rival = NO_COLUMN};
    const char *heading = headings->cells.data;
    for (int i = 0; i < headings->count && i < MOST_COLUMNS;
         i++, heading = sheet_next_cell(heading)) {
        ColumnKind kind = *heading ? heading_kind(heading) : COLUMN_OTHER;
        if (kind == COLUMN_OTHER)
            continue;
        columns.found++;
        if (columns.of[kind] == NO_COLUMN)
            columns.of[kind] = i;
        else
            columns.rival = i;
    }
    /* Beside only one of the two parts, "Name" or "Nom" is the other. */
    bool has_first = columns.of[COLUMN_FIRST_NAME] != NO_COLUMN;
    bool has_last = columns.of[COLUMN_LAST_NAME] != NO_COLUMN;
    if (has_first != has_last) {
        columns.of[has_first ? COLUMN_LAST_NAME : COLUMN_FIRST_NAME] = columns.of[COLUMN_NAME];
        columns.of[COLUMN_NAME] = NO_COLUMN;
    }
    return columns;
}

static bool check_columns(const Columns *columns, const SheetRow *headings, Problem *problem) {
    if (columns->rival == NO_COLUMN)
        return true;
    const char *rival = sheet_cell(headings, columns->rival);
    int first = 0;
    while (heading_kind(sheet_cell(headings, first)) != heading_kind(rival))
        first++;
    Quote quotes[] = {wording_quote(sheet_cell(headings, first)), wording_quote(rival)};
    return refuse(headings->number, problem, "rival_columns",
                  "The columns %s and %s could both be the %s, so the list is ambiguous. Rename or "
                  "delete one.",
                  quotes[0].text, quotes[1].text,
                  heading_kind(rival) == COLUMN_ID       ? "id"
                  : heading_kind(rival) == COLUMN_PLAYER ? "player"
                                                         : "name");
}

static void note_ignored(ClassList *list, const SheetRow *headings) {
    json_t *ignored = list->ignored_columns;
    const char *heading = headings->cells.data;
    for (int i = 0; i < headings->count && json_object_size(ignored) < MOST_COLUMNS;
         i++, heading = sheet_next_cell(heading))
        if (*heading && !json_object_get(ignored, heading) && heading_kind(heading) == COLUMN_OTHER)
            json_object_set_new_nocheck(ignored, heading, json_true());
}

static const char *text_in(const SheetRow *cells, int column, bool is_a_sheet) {
    const char *cell = sheet_cell(cells, column);
    return is_a_sheet ? csv_unguarded(cell) : cell;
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

static bool add_row(ClassList *list, const Columns *columns, const SheetRow *cells, bool is_a_sheet,
                    Problem *problem) {
    int number = cells->number;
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
    *row = (ClassRow){number, .player_id = unicode_one_line("")};
    bool has_only_ids = columns->found == 1 && columns->of[COLUMN_ID] != NO_COLUMN;
    bool needs_name = columns->of[COLUMN_PLAYER] == NO_COLUMN && !has_only_ids;
    bool is_good = take_text(*texts[COLUMN_NAME] ? texts[COLUMN_NAME] : joined.data, number,
                             &row->label, problem) &&
                   take_text(texts[COLUMN_ID], number, &row->external_id, problem) &&
                   take_text(texts[COLUMN_PLAYER], number, &row->player, problem) &&
                   check_row(list, row, needs_name, problem);
    buffer_free(&joined);
    return is_good;
}

/* One way to read the file. Of its rows it keeps only the headings. */
typedef struct {
    char delimiter;
    SheetRow headings;
    Columns columns;
    int unclosed_row, overlong_row;
} Layout;

/* The headings are the first of the top rows that names the most columns. */
static void survey_row(const SheetRow *row, void *context) {
    Layout *layout = context;
    Columns columns = row->number <= MOST_TITLE_ROWS ? find_columns(row) : (Columns){0};
    if (row->number == 1 || columns.found > layout->columns.found) {
        buffer_free(&layout->headings.cells);
        *layout = (Layout){layout->delimiter, *row, columns};
        layout->headings.cells = (Buffer){0};
        buffer_add(&layout->headings.cells, sheet_cell(row, 0), row->cells.size);
    } else if (!layout->overlong_row && row->width > layout->headings.count) {
        layout->overlong_row = row->number;
    }
}

static Layout try_delimiter(Span text, char delimiter) {
    Layout layout = {delimiter};
    int unclosed_row = sheet_split(text, delimiter, survey_row, &layout);
    layout.unclosed_row = unclosed_row;
    return layout;
}

static bool is_better(const Layout *a, const Layout *b) {
    if (a->columns.found != b->columns.found)
        return a->columns.found > b->columns.found;
    /* With one column, a name may hold what is a delimiter elsewhere. */
    if (a->headings.count != b->headings.count)
        return a->headings.count > b->headings.count;
    return b->overlong_row && !a->overlong_row;
}

static Layout find_layout(Span text) {
    Layout best = try_delimiter(text, *SHEET_DELIMITERS);
    for (const char *delimiter = &SHEET_DELIMITERS[1]; *delimiter; delimiter++) {
        Layout other = try_delimiter(text, *delimiter);
        bool wins = is_better(&other, &best);
        buffer_free(wins ? &best.headings.cells : &other.headings.cells);
        best = wins ? other : best;
    }
    return best;
}

static bool check_layout(const Layout *layout, Problem *problem) {
    if (layout->unclosed_row)
        return refuse(layout->unclosed_row, problem, "open_quote",
                      "A quotation mark is opened here, and never closed.");
    if (!layout->columns.found)
        return refuse(
            0, problem, "no_headings",
            "No row has a heading such as \"Name\", \"First name\", \"Nom\", \"ID\" or \"player\". "
            "Put one above each column. With curl, send the file as --data-binary @file.");
    if (!check_columns(&layout->columns, &layout->headings, problem))
        return false;
    return !layout->overlong_row ||
           refuse(layout->overlong_row, problem, "extra_cells",
                  "It has more cells than there are headings, so it is ambiguous. A name with "
                  "a comma needs quotation marks.");
}

/* As "Total: 24", in the first cell that is not empty. There must be one. */
static bool is_a_total(const SheetRow *row) {
    const char *text = row->cells.data;
    while (!*text)
        text = sheet_next_cell(text);
    Span word = {text, strcspn(text, ": ")};
    return (span_is_word(word, "total") || span_is_word(word, "totals") ||
            span_is_word(word, "effectif")) &&
           !text[word.size + strspn(text + word.size, ": 0123456789")];
}

static bool has_same_cells(const SheetRow *a, const SheetRow *b) {
    return a->cells.size == b->cells.size && !memcmp(a->cells.data, b->cells.data, a->cells.size);
}

typedef struct {
    const Layout *layout;
    ClassList *list;
    Problem *problem;
    bool is_good;
} Reader;

static void read_row(const SheetRow *row, void *context) {
    Reader *reader = context;
    const Layout *layout = reader->layout;
    if (reader->is_good && row->number > layout->headings.number && row->width &&
        !has_same_cells(row, &layout->headings) && !is_a_total(row))
        reader->is_good = add_row(reader->list, &layout->columns, row, true, reader->problem);
}

static bool read_people(Span text, const Layout *layout, ClassList *list, Problem *problem) {
    note_ignored(list, &layout->headings);
    Reader reader = {layout, list, problem, true};
    sheet_split(text, layout->delimiter, read_row, &reader);
    if (!reader.is_good)
        return false;
    return list->count || refuse(0, problem, "nobody",
                                 "There is nobody under the headings. With curl, send the file as "
                                 "--data-binary @file, since -d drops its line ends.");
}

static void begin(ClassList *list) {
    list->rows = memory_new(CLASS_LIST_MAX_ROWS * sizeof(ClassRow));
    list->ignored_columns = json_object();
}

bool class_list_overrule(ClassList *list, const json_t *query, Problem *problem) {
    return overrides_read(query, &list->overrides, problem);
}

bool class_list_add(ClassList *list, const char *label, const char *external_id, const char *player,
                    const char *player_id, Problem *problem) {
    if (!list->rows)
        begin(list);
    int number = ++list->last_row;
    if (row_set_has(&list->overrides.skip_rows, number))
        return true;
    if (list->count == CLASS_LIST_MAX_ROWS)
        return refuse(number, problem, "too_many_rows", "A list has %d people at most.",
                      CLASS_LIST_MAX_ROWS);
    list->rows[list->count++] =
        (ClassRow){number, unicode_one_line(label), unicode_one_line(external_id),
                   unicode_one_line(player), unicode_one_line(player_id)};
    return true;
}

bool class_list_end_adding(ClassList *list, Problem *problem) {
    return overrides_check_rows(&list->overrides, list->last_row, problem) &&
           (list->count || refuse(0, problem, "nobody", "There is nobody on the list."));
}

bool class_list_decode(Span file, const char *charset, Buffer *text, Problem *problem) {
    if (sheet_decode_as(file, charset, text, problem))
        return true;
    bool is_text = strcmp(problem->rule, "not_text") != 0;
    return refuse(0, problem, problem->rule, "%s%s", problem->detail,
                  is_text ? " Or name its charset, as ?charset=windows-1252 or ?charset=macintosh."
                          : "");
}

bool class_list_read_text(Span text, ClassList *list, Problem *problem) {
    begin(list);
    Layout layout = find_layout(text);
    list->delimiter = layout.delimiter;
    list->heading_row = layout.headings.number;
    bool is_good = check_layout(&layout, problem) && read_people(text, &layout, list, problem);
    buffer_free(&layout.headings.cells);
    return is_good;
}

/* False for a value that is neither text, a whole number nor null. */
static bool add_cell(SheetRow *cells, const json_t *value) {
    char digits[24] = "";
    if (json_is_integer(value))
        snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    const char *text = json_is_string(value) ? json_string_value(value) : digits;
    sheet_add_cell(cells, unicode_trim(text, strlen(text)));
    return json_is_string(value) || json_is_integer(value) || json_is_null(value);
}

static bool read_object(ClassList *list, const json_t *object, int number, Problem *problem) {
    SheetRow headings = {number}, cells = {number};
    json_t *value;
    bool is_good = json_is_object(object) ||
                   refuse(number, problem, "not_a_row",
                          "A row is an object, such as {\"name\": \"Ada\", \"id\": \"007\"}.");
    const char *key;
    json_object_foreach((json_t *)object, key, value) {
        sheet_add_cell(&headings, span_of(key));
        if (!add_cell(&cells, value) && is_good && heading_kind(key) != COLUMN_OTHER)
            is_good =
                refuse(number, problem, "not_a_row", "%s must be text.", wording_quote(key).text);
    }
    Columns columns = find_columns(&headings);
    note_ignored(list, &headings);
    is_good = is_good && check_columns(&columns, &headings, problem) &&
              add_row(list, &columns, &cells, false, problem);
    buffer_free(&headings.cells);
    buffer_free(&cells.cells);
    return is_good;
}

bool class_list_read_rows(const json_t *rows, ClassList *list, Problem *problem) {
    begin(list);
    list->is_json = true;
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
        free(list->rows[i].player_id);
    }
    free(list->rows);
    overrides_free(&list->overrides);
    buffer_free(&list->file.bytes);
    buffer_free(&list->file.text);
    json_decref(list->ignored_columns);
    *list = (ClassList){0};
}
