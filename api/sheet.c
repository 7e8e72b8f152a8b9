#include "api/sheet.h"

#include <csv.h>
#include <stdlib.h>

#include "api/charset.h"
#include "common/memory.h"

static const char *name_binary_format(Span file) {
    if (span_starts_with(file, "PK\3\4"))
        return "a workbook (.xlsx or .ods), not text";
    if (span_starts_with(file, "\xD0\xCF\x11\xE0"))
        return "an Excel workbook (.xls), not text";
    return span_starts_with(file, "%PDF-") ? "a PDF, not a table" : NULL;
}

bool sheet_decode_as(Span file, const char *charset, Buffer *utf8, Problem *problem) {
    const char *format = name_binary_format(file);
    if (format) {
        problem_set(problem, PROBLEM_MALFORMED_BODY, "This is %s. ", format);
        problem_name_rule(problem, "not_text");
    }
    return (!format && charset_decode(file, charset, utf8, problem)) ||
           charset_advise(problem,
                          "Save it as UTF-8: in a spreadsheet, choose Save As, then CSV UTF-8.");
}

void sheet_add_cell(SheetRow *row, Span cell) {
    buffer_add(&row->cells, cell.bytes, cell.size);
    buffer_add(&row->cells, "", 1);
    row->count++;
    if (cell.size)
        row->width = row->count;
}

const char *sheet_cell(const SheetRow *row, int column) {
    if (column < 0 || column >= row->count)
        return "";
    const char *cell = row->cells.data;
    for (int i = 0; i < column; i++)
        cell = sheet_next_cell(cell);
    return cell;
}

typedef struct {
    SheetRow row;
    bool follows_return;
    void (*take)(const SheetRow *row, void *context);
    void *context;
} Splitter;

static void end_cell(void *bytes, size_t size, void *context) {
    sheet_add_cell(&((Splitter *)context)->row, unicode_trim(bytes ? bytes : "", size));
}

/* libcsv reports the two halves of CR LF as two ends. */
static void end_row(int terminator, void *context) {
    Splitter *splitter = context;
    SheetRow *row = &splitter->row;
    bool is_second_half = terminator == '\n' && splitter->follows_return && !row->count;
    splitter->follows_return = terminator == '\r';
    if (is_second_half)
        return;
    splitter->take(row, splitter->context);
    row->cells.size = 0; /* the next row has its memory */
    *row = (SheetRow){row->number + 1, row->cells};
}

int sheet_split(Span utf8, char delimiter, void (*take)(const SheetRow *row, void *context),
                void *context) {
    Splitter splitter = {.row.number = 1, .take = take, .context = context};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_realloc_func(&parser, memory_resize);
    csv_set_blk_size(&parser, utf8.size + 1);
    csv_parse(&parser, utf8.bytes, utf8.size, end_cell, end_row, &splitter);
    /* Only inside quotes does a line's end fail to end a row. */
    int last = splitter.row.number;
    splitter.follows_return = false;
    csv_parse(&parser, "\n", 1, end_cell, end_row, &splitter);
    csv_free(&parser);
    buffer_free(&splitter.row.cells);
    return splitter.row.number == last ? last : 0;
}
