/* Tables as spreadsheets save them. */
#ifndef MORPION_API_SHEET_H
#define MORPION_API_SHEET_H

#include <jansson.h>

#include "api/problem.h"
#include "api/unicode.h"

/* The separators that spreadsheets use. */
#define SHEET_DELIMITERS ",;\t"

/* Adds the file's text to `utf8`, from UTF-8, UTF-16 or Windows-1252. It names what is no text. */
bool sheet_decode(Span file, Buffer *utf8, Problem *problem);

/* A list of rows, each a list of cells for sheet_cell. Empty rows are kept, so that each has the
 * number that a spreadsheet shows. The caller owns it. `unclosed_row` is 0, or else the row, from
 * 1, of a quote that is never closed and so has swallowed the rest. */
json_t *sheet_split(Span utf8, char delimiter, int *unclosed_row);

/* "" beyond the row's end. */
const char *sheet_cell(const json_t *row, int column);

#endif
