/* CSV that a spreadsheet opens as it was meant. */
#ifndef MORPION_API_CSV_H
#define MORPION_API_CSV_H

#include "common/buffer.h"

typedef struct {
    Buffer *out;
    bool semicolons; /* and decimal commas, as spreadsheets expect in much of Europe */
    bool in_row;
} Csv;

/* The byte-order mark, then the first cells of the header row: names separated by commas. */
void csv_begin(Csv *csv, const char *names);
/* Text that a spreadsheet would take for a formula, a number or a date gets an apostrophe first. */
void csv_text(Csv *csv, const char *text);
/* Text of the server's own, that needs no care. NULL is an empty cell. */
void csv_plain(Csv *csv, const char *text);
void csv_integer(Csv *csv, int64_t number);
void csv_real(Csv *csv, double number, int decimals);
void csv_end_row(Csv *csv);

#endif
