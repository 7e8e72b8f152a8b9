#include "api/sheet.h"

#include <csv.h>
#include <stdlib.h>

#include "api/wide_text.h"
#include "common/memory.h"

/* Bytes 0x80 to 0x9F. The others are Latin-1's, and so Unicode's. */
static const char16_t WINDOWS_1252[] = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

static bool refuse(const char *fault, Problem *problem) {
    return problem_set(
        problem, PROBLEM_INVALID_FIELD,
        "%s In your spreadsheet, choose Save As, then CSV UTF-8, and send that file.", fault);
}

static const char *name_binary_format(Span file) {
    if (span_starts_with(file, "PK\3\4"))
        return "This is a workbook (.xlsx or .ods), not text.";
    if (span_starts_with(file, "\xD0\xCF\x11\xE0"))
        return "This is an Excel workbook (.xls), not text.";
    return span_starts_with(file, "%PDF-") ? "This is a PDF, not a table." : NULL;
}

/* Without a mark, UTF-16 shows by the NUL beside each letter of ASCII. */
static WideEncoding detect(Span file) {
    WideEncoding encoding = wide_text_detect(file);
    if (encoding.unit_size || file.size % 2)
        return encoding;
    size_t nuls[2] = {0};
    for (size_t i = 0; i < file.size; i++)
        nuls[i % 2] += !file.bytes[i];
    bool is_big_endian = nuls[0] > nuls[1];
    return (WideEncoding){nuls[!is_big_endian] > file.size / 8 ? 2 : 0, is_big_endian};
}

/* In Windows-1252, accents almost never fall so that they spell a character of UTF-8. */
static bool has_mixed_encodings(Span text) {
    int whole = 0, stray = 0;
    for (size_t size; text.size; text = span_skip(text, size ? size : 1)) {
        size = unicode_read(text.bytes, text.size, &(int32_t){0});
        whole += size > 1 && (unsigned char)*text.bytes <= 0xC5;
        stray += !size;
    }
    return whole && stray;
}

static void decode_windows(Span text, Buffer *utf8) {
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        unicode_add(utf8, byte >= 0x80 && byte < 0xA0 ? WINDOWS_1252[byte - 0x80] : byte);
    }
}

bool sheet_decode(Span file, Buffer *utf8, Problem *problem) {
    buffer_text(utf8, "");
    if (name_binary_format(file))
        return refuse(name_binary_format(file), problem);
    WideEncoding encoding = detect(file);
    if (encoding.unit_size) {
        if (!memchr(file.bytes, 0, file.size) || !wide_text_decode(file, encoding, utf8))
            return problem_set(problem, PROBLEM_INVALID_FIELD,
                               "The file is UTF-16 with bytes missing. With curl, send it as "
                               "--data-binary @file, not -d @file.");
    } else if (unicode_valid_size(file.bytes, file.size) == file.size) {
        buffer_add(utf8, file.bytes, file.size);
    } else if (has_mixed_encodings(file)) {
        return refuse("The file mixes UTF-8 with another encoding, so its accents are ambiguous.",
                      problem);
    } else {
        decode_windows(unicode_skip_mark(file), utf8);
    }
    return strlen(utf8->data) == utf8->size ||
           refuse("The file holds NUL bytes, so it is not text.", problem);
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
    utf8 = unicode_skip_mark(utf8);
    csv_parse(&parser, utf8.bytes, utf8.size, end_cell, end_row, &splitter);
    /* Only inside quotes does a line's end fail to end a row. */
    int last = splitter.row.number;
    splitter.follows_return = false;
    csv_parse(&parser, "\n", 1, end_cell, end_row, &splitter);
    csv_free(&parser);
    buffer_free(&splitter.row.cells);
    return splitter.row.number == last ? last : 0;
}
