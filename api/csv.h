/* CSV that a spreadsheet opens as it was meant. */
#ifndef MORPION_API_CSV_H
#define MORPION_API_CSV_H

#include "common/buffer.h"

typedef struct {
    Buffer *out;
    bool semicolons;           /* and decimal commas, as spreadsheets expect in much of Europe */
    bool guards_only_formulas; /* for programs, which convert nothing */
    bool in_row;
} Csv;

/* The byte-order mark, then the first cells of the header row: names separated by commas. */
void csv_begin(Csv *csv, const char *names);
/* Text that a spreadsheet would run as a formula, or turn into something else, is guarded by an
 * apostrophe in front. */
void csv_text(Csv *csv, const char *text);
/* The text that csv_text wrote as this cell. An apostrophe that guards nothing stays: 't Hooft. */
const char *csv_unguarded(const char *cell);
/* Text of the server's own, that needs no care. NULL is an empty cell. */
void csv_plain(Csv *csv, const char *text);
void csv_bool(Csv *csv, bool value);
void csv_integer(Csv *csv, int64_t number);
void csv_real(Csv *csv, double number, int decimals);
void csv_end_row(Csv *csv);

/* A number as people write it, rounded as by emit_real: 0.5, or 0,5. */
void decimal_write(Buffer *out, double number, int decimals, bool with_comma);

#endif
