/* A finished match in an export. `timings` has one for each ply. */
#ifndef MORPION_API_HISTORY_VIEW_H
#define MORPION_API_HISTORY_VIEW_H

#include "api/csv.h"
#include "db/records.h"

/* Each function writes the whole lines that a match gives. */
typedef struct {
    void (*emit)(Buffer *out, const MatchRecord *record, const MoveTiming *timings);
    void (*write_csv)(Csv *csv, const MatchRecord *record, const MoveTiming *timings);
    const char *csv_columns, *csv_disposition;
} HistoryRows;

extern const HistoryRows HISTORY_MATCHES, HISTORY_MOVES;

/* Those of a match's record, for a caller that adds its own. */
void history_emit_members(Buffer *out, const MatchRecord *record, const MoveTiming *timings);

#endif
