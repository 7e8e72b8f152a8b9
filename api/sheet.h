/* Tables as spreadsheets save them. */
#ifndef MORPION_API_SHEET_H
#define MORPION_API_SHEET_H

#include "api/problem.h"
#include "api/unicode.h"

/* The separators that spreadsheets use. */
#define SHEET_DELIMITERS ",;\t"

/* As charset_decode, with the way out. A workbook or a PDF breaks the rule `not_text`. */
bool sheet_decode_as(Span file, const char *charset, Buffer *utf8, Problem *problem);

static inline bool sheet_decode(Span file, Buffer *utf8, Problem *problem) {
    return sheet_decode_as(file, NULL, utf8, problem);
}

/* It takes no more memory than its text, however many cells it has. All zeroes is empty. */
typedef struct {
    int number;   /* from 1, as a spreadsheet shows it */
    Buffer cells; /* one after another, each with its NUL */
    int count;
    int width;   /* the count without any empty cells at the end */
    Span source; /* where sheet_split found it in the text, without its line end */
} SheetRow;

/* Hands over each row in turn, empty ones too, and keeps none. Returns 0, or else the number of the
 * row in which a quote is never closed, and so has swallowed the rest. */
int sheet_split(Span utf8, char delimiter, void (*take)(const SheetRow *row, void *context),
                void *context);

/* A cell's part of its row's `source`, with any quotes and spaces. Beyond the row's end, it is the
 * empty span there. It splits the row again. */
Span sheet_cell_source(const SheetRow *row, char delimiter, int column);

void sheet_add_cell(SheetRow *row, Span cell);
/* "" beyond the row's end. It passes over the cells before, so a loop takes sheet_next_cell. */
const char *sheet_cell(const SheetRow *row, int column);

static inline const char *sheet_next_cell(const char *cell) {
    return cell + strlen(cell) + 1;
}

#endif
