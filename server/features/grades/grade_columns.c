#include "server/features/grades/grade_columns.h"

#include <stdlib.h>
#include <sys/param.h>

#include "api/csv.h"
#include "api/sheet.h"

/* Each short row is filled out as far as the figures, so this bounds the answer's size. */
enum { FURTHEST_PLACE = 2048 };

#define DIGITS "0123456789"

/* What one pass over the file finds. */
typedef struct {
    const ClassList *list;
    GradeColumns *columns;
    int width;     /* of the widest row, from the headings on */
    int end_marks; /* the place of a column that must stay last, or 0 */
    int decimal_commas, decimal_points;
    bool is_french;
} Survey;

static void name_columns(const char *prefix, GradeColumns *columns) {
    static const char *const NAMES[GRADE_COLUMN_COUNT] = {"rank", "points", "played", "failures"};
    char *line = unicode_one_line(prefix ? prefix : "");
    Span words = unicode_trim(line, strlen(line));
    for (int i = 0; i < GRADE_COLUMN_COUNT; i++)
        buffer_format(&columns->headings[i], "%.*s%s%s", (int)words.size, words.bytes,
                      words.size ? " " : "", NAMES[i]);
    free(line);
}

/* Only all four, side by side and to the letter, so that a teacher's own are never taken for ours.
 * `left` cells begin at `cell`. */
static bool are_ours(const GradeColumns *columns, const char *cell, int left) {
    if (left < GRADE_COLUMN_COUNT)
        return false;
    for (int i = 0; i < GRADE_COLUMN_COUNT; i++, cell = sheet_next_cell(cell))
        if (strcmp(csv_unguarded(cell), columns->headings[i].data) != 0)
            return false;
    return true;
}

static bool begins_with_one_of(const char *heading, const char *const *phrases) {
    char *words = unicode_words(heading);
    bool is_found = false;
    for (; *phrases && !is_found; phrases++) {
        size_t size = strlen(*phrases);
        is_found = !strncmp(words, *phrases, size) && (!words[size] || words[size] == ' ');
    }
    free(words);
    return is_found;
}

static void survey_headings(Survey *survey, const SheetRow *row) {
    static const char *const FRENCH[] = {"nom", "prenom", "eleve", "eleves", "etudiant", NULL};
    /* Brightspace's import knows the end of a record by this column's #. */
    static const char *const END_MARKS[] = {"end of line", "indicateur de fin de ligne", NULL};
    GradeColumns *columns = survey->columns;
    const char *cell = row->cells.data;
    for (int i = 0; i < row->width && i <= FURTHEST_PLACE; i++, cell = sheet_next_cell(cell)) {
        if (!columns->are_there && are_ours(columns, cell, row->width - i)) {
            columns->are_there = true;
            columns->first = i;
        }
        survey->is_french |= begins_with_one_of(cell, FRENCH);
        if (i == row->width - 1 && begins_with_one_of(cell, END_MARKS))
            survey->end_marks = i;
    }
}

/* The sign in a number such as 12,5 or 80.00 %, or else NUL. In 1,000 it could mean thousands. */
static char decimal_sign(const char *cell) {
    const char *sign = cell + strspn(cell, DIGITS);
    if (sign == cell || (*sign != ',' && *sign != '.'))
        return '\0';
    size_t decimals = strspn(sign + 1, DIGITS);
    const char *rest = sign + 1 + decimals;
    return (char)(decimals && decimals != 3 && !rest[strspn(rest, " %")] ? *sign : '\0');
}

static void survey_numbers(Survey *survey, const SheetRow *row) {
    const char *cell = row->cells.data;
    for (int i = 0; i < row->width; i++, cell = sheet_next_cell(cell)) {
        char sign = decimal_sign(cell);
        survey->decimal_commas += sign == ',';
        survey->decimal_points += sign == '.';
    }
}

static void survey_row(const SheetRow *row, void *context) {
    Survey *survey = context;
    if (row->number < survey->list->heading_row)
        return;
    survey->width = MAX(survey->width, row->width);
    if (row->number == survey->list->heading_row)
        survey_headings(survey, row);
    else
        survey_numbers(survey, row);
}

/* Semicolons are there to leave the comma for numbers, whatever a class called 6.1 suggests. Any
 * spreadsheet may write commas or tabs, so there the file's own numbers decide. */
static bool has_decimal_comma(const Survey *survey) {
    char delimiter = survey->list->delimiter;
    if (delimiter == ';')
        return true;
    if (survey->decimal_commas != survey->decimal_points)
        return survey->decimal_commas > survey->decimal_points;
    return delimiter == '\t' && survey->is_french;
}

bool grade_columns_choose(const ClassList *list, const char *prefix, GradeColumns *columns,
                          Problem *problem) {
    *columns = (GradeColumns){0};
    name_columns(prefix, columns);
    if (list->is_json)
        return true;
    Survey survey = {list, columns};
    sheet_split((Span){list->file.text.data, list->file.text.size}, list->delimiter, survey_row,
                &survey);
    columns->has_decimal_comma = has_decimal_comma(&survey);
    if (!columns->are_there)
        columns->first = survey.end_marks ? survey.end_marks : survey.width;
    if (columns->first <= FURTHEST_PLACE)
        return true;
    problem_field(problem, "rows",
                  "This file has something in column %d, and the figures cannot go beyond column "
                  "%d. Delete the columns that are empty.",
                  columns->first, FURTHEST_PLACE);
    return problem_name_rule(problem, "too_many_columns");
}

void grade_columns_free(GradeColumns *columns) {
    for (int i = 0; i < GRADE_COLUMN_COUNT; i++)
        buffer_free(&columns->headings[i]);
}
