/* A finished match as a record of an export. Each ends its line. */
#ifndef MORPION_API_HISTORY_VIEW_H
#define MORPION_API_HISTORY_VIEW_H

#include "api/csv.h"
#include "db/records.h"

void history_emit(Buffer *out, const MatchRecord *record);

void history_csv_header(Csv *csv);
void history_csv_row(Csv *csv, const MatchRecord *record);

#endif
