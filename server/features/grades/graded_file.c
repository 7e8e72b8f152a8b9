/* The file is never written afresh from its cells, which would lose its quoting, its spaces and its
 * line ends. Its text is copied, and in each row the four cells are put in, or replaced.
 *
 * That is done in UTF-8, and the whole then goes back into the file's charset. */
#include "server/features/grades/graded_file.h"

#include <sys/param.h>

#include "api/csv.h"
#include "api/sheet.h"
#include "api/wording.h"

typedef struct {
    Grading *grading;
    const GradeColumns *columns;
    char delimiter;
    Buffer text;        /* the new one */
    const char *copied; /* how far the old one is dealt with */
    int next_person;
    Buffer headings; /* the cells of that row, to know it if it is repeated */
} Splicer;

static const char *end_of(Span span) {
    return span.bytes + span.size;
}

static void copy_up_to(Splicer *splicer, const char *end) {
    buffer_add(&splicer->text, splicer->copied, (size_t)(end - splicer->copied));
    splicer->copied = end;
}

static void add_delimiters(Splicer *splicer, int count) {
    for (int i = 0; i < count; i++)
        buffer_add(&splicer->text, &splicer->delimiter, 1);
}

/* Copies the row as far as the four columns, filling it out if it is short, and passes over what
 * they hold already. Four cells must follow, with delimiters between them. */
static void open_columns(Splicer *splicer, const SheetRow *row) {
    int first = splicer->columns->first;
    if (splicer->columns->are_there && row->count > first) {
        copy_up_to(splicer, sheet_cell_source(row, splicer->delimiter, first).bytes);
        splicer->copied =
            end_of(sheet_cell_source(row, splicer->delimiter, first + GRADE_COLUMN_COUNT - 1));
    } else {
        copy_up_to(splicer, end_of(sheet_cell_source(row, splicer->delimiter, first - 1)));
        add_delimiters(splicer, 1 + MAX(first - row->count, 0));
    }
}

static void add_empty_cells(Splicer *splicer, const SheetRow *row) {
    open_columns(splicer, row);
    add_delimiters(splicer, GRADE_COLUMN_COUNT - 1);
}

static void add_headings(Splicer *splicer, const SheetRow *row) {
    open_columns(splicer, row);
    for (int i = 0; i < GRADE_COLUMN_COUNT; i++) {
        add_delimiters(splicer, i > 0);
        csv_text(&(Csv){&splicer->text, .guards_only_formulas = true},
                 splicer->columns->headings[i].data);
    }
}

static void add_figures(Splicer *splicer, const SheetRow *row, const Standing *standing) {
    Buffer *text = &splicer->text;
    bool has_comma = splicer->columns->has_decimal_comma;
    bool is_whole = standing->points == (int)standing->points;
    const char *quote = has_comma && !is_whole && splicer->delimiter == ',' ? "\"" : "";
    open_columns(splicer, row);
    if (standing->rank)
        buffer_integer(text, standing->rank);
    buffer_format(text, "%c%s", splicer->delimiter, quote);
    decimal_write(text, standing->points, 1, has_comma);
    buffer_format(text, "%s%c%d%c%d", quote, splicer->delimiter, standing->played,
                  splicer->delimiter, standing->failures);
}

static bool has_games_already(const Splicer *splicer, const SheetRow *row) {
    const GradeColumns *columns = splicer->columns;
    return columns->are_there &&
           strpbrk(sheet_cell(row, columns->first + GRADE_PLAYED), "123456789");
}

static void splice_person(Splicer *splicer, const SheetRow *row, Grade *grade) {
    /* A pupil who was moved to another group is still on this one's roster. Their zeroes here must
     * not wipe out what they won there. */
    if (grade->status == GRADE_ABSENT && has_games_already(splicer, row))
        grade->status = GRADE_KEPT;
    else if (grade->status != GRADE_UNMATCHED)
        add_figures(splicer, row, grade->result.standing);
    else if (!splicer->columns->are_there)
        add_empty_cells(splicer, row);
}

static bool repeats_headings(const Splicer *splicer, const SheetRow *row) {
    return row->width && row->cells.size == splicer->headings.size &&
           memcmp(row->cells.data, splicer->headings.data, row->cells.size) == 0;
}

/* A row as long as the table's grows with it, so that rows of one length stay so. A title is not in
 * columns, so none of it is pushed aside; and Excel knows `sep=;` only as a whole line. */
static bool grows_with_the_table(const Splicer *splicer, const SheetRow *row) {
    int first = splicer->columns->first;
    if (row->number > splicer->grading->list->heading_row)
        return row->count >= first;
    return row->count >= first && row->width <= first &&
           !span_starts_with(span_of(sheet_cell(row, 0)), "sep=");
}

static void splice_row(const SheetRow *row, void *context) {
    Splicer *splicer = context;
    const ClassList *list = splicer->grading->list;
    int person = splicer->next_person;
    if (person < list->count && list->rows[person].row == row->number) {
        splice_person(splicer, row, &splicer->grading->grades[splicer->next_person++]);
        return;
    }
    if (splicer->columns->are_there)
        return;
    if (row->number == list->heading_row && row->count)
        buffer_add(&splicer->headings, row->cells.data, row->cells.size);
    if (repeats_headings(splicer, row))
        add_headings(splicer, row);
    else if (grows_with_the_table(splicer, row))
        add_empty_cells(splicer, row);
}

static bool encode(const ClassFile *file, const Buffer *text, Buffer *out) {
    buffer_add(out, file->bytes.data, file->mark_size);
    return charset_encode((Span){text->data, text->size}, file->charset.name, out);
}

/* A few East Asian charsets have two ways to write one character. */
static bool require_same_bytes(const ClassFile *file, Problem *problem) {
    Buffer again = {0};
    bool is_same = encode(file, &file->text, &again) && again.size == file->bytes.size &&
                   memcmp(again.data, file->bytes.data, again.size) == 0;
    buffer_free(&again);
    if (is_same)
        return true;
    problem_field(problem, "rows",
                  "This file cannot be written in %s again just as it is. Save it as UTF-8.",
                  wording_quote(file->charset.name).text);
    return problem_name_rule(problem, "unsupported_charset");
}

static bool refuse_prefix(const ClassFile *file, Problem *problem) {
    problem_field(problem, "prefix",
                  "The file's charset, %s, lacks a character of \"prefix\". Choose another.",
                  wording_quote(file->charset.name).text);
    return problem_name_rule(problem, "unwritable_prefix");
}

bool graded_file_write(Buffer *out, Grading *grading, const GradeColumns *columns,
                       Problem *problem) {
    const ClassFile *file = &grading->list->file;
    if (!require_same_bytes(file, problem))
        return false;
    Span text = {file->text.data, file->text.size};
    Splicer splicer = {grading, columns, grading->list->delimiter, .copied = text.bytes};
    sheet_split(text, splicer.delimiter, splice_row, &splicer);
    copy_up_to(&splicer, end_of(text));
    bool is_written = encode(file, &splicer.text, out) || refuse_prefix(file, problem);
    buffer_free(&splicer.text);
    buffer_free(&splicer.headings);
    return is_written;
}
