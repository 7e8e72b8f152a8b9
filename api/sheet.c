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
    struct csv_parser parser;
    const char *at; /* the last byte that the parser was given, or else the end of the text */
    void (*end_cell)(void *bytes, size_t size, void *context);
    void (*end_row)(int terminator, void *context);
    void *context;
} Parser;

/* libcsv does not tell where it is. So it is given the text in pieces, each of which stops at the
 * next byte that could end a cell. */
static void parse(Parser *parser, Span text, char delimiter) {
    struct csv_parser *csv = &parser->parser;
    csv_init(csv, CSV_REPALL_NL);
    csv_set_delim(csv, (unsigned char)delimiter);
    csv_set_realloc_func(csv, memory_resize);
    csv_set_blk_size(csv, text.size + 1);
    const char *piece = text.bytes, *end = text.bytes + text.size;
    for (parser->at = piece; parser->at < end; parser->at++) {
        if (*parser->at == delimiter || *parser->at == '\r' || *parser->at == '\n') {
            csv_parse(csv, piece, (size_t)(parser->at + 1 - piece), parser->end_cell,
                      parser->end_row, parser->context);
            piece = parser->at + 1;
        }
    }
    csv_parse(csv, piece, (size_t)(end - piece), parser->end_cell, parser->end_row,
              parser->context);
}

/* Ends the last row, unless a quote is still open. */
static void finish(Parser *parser) {
    csv_parse(&parser->parser, "\n", 1, parser->end_cell, parser->end_row, parser->context);
    csv_free(&parser->parser);
}

typedef struct {
    Parser parser;
    SheetRow row;
    const char *text_end;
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
    const char *end = splitter->parser.at;
    bool is_second_half = terminator == '\n' && splitter->follows_return && !row->count;
    splitter->follows_return = terminator == '\r';
    if (!is_second_half) {
        row->source.size = (size_t)(end - row->source.bytes);
        splitter->take(row, splitter->context);
        row->cells.size = 0; /* the next row has its memory */
        *row = (SheetRow){row->number + 1, row->cells};
    }
    row->source.bytes = end < splitter->text_end ? end + 1 : end;
}

int sheet_split(Span utf8, char delimiter, void (*take)(const SheetRow *row, void *context),
                void *context) {
    if (!utf8.size)
        utf8.bytes = "";
    Splitter splitter = {.parser = {.end_cell = end_cell, .end_row = end_row, .context = &splitter},
                         .row = {.number = 1, .source.bytes = utf8.bytes},
                         .text_end = utf8.bytes + utf8.size,
                         .take = take,
                         .context = context};
    parse(&splitter.parser, utf8, delimiter);
    /* Only inside quotes does a line's end fail to end a row. */
    int last = splitter.row.number;
    splitter.follows_return = false;
    finish(&splitter.parser);
    buffer_free(&splitter.row.cells);
    return splitter.row.number == last ? last : 0;
}

typedef struct {
    Parser parser;
    int cells_before; /* that are still to be passed */
    const char *start, *end;
} CellFinder;

static void pass_cell(void *bytes, size_t size, void *context) {
    (void)bytes;
    (void)size;
    CellFinder *finder = context;
    if (finder->cells_before == 1)
        finder->start = finder->parser.at + 1;
    if (finder->cells_before == 0)
        finder->end = finder->parser.at;
    finder->cells_before--;
}

Span sheet_cell_source(const SheetRow *row, char delimiter, int column) {
    if (column < 0 || column >= row->count)
        return span_skip(row->source, row->source.size);
    CellFinder finder = {{.end_cell = pass_cell, .context = &finder}, column, row->source.bytes};
    parse(&finder.parser, row->source, delimiter);
    finish(&finder.parser);
    return (Span){finder.start, (size_t)(finder.end - finder.start)};
}
