/* A match's row and its seats, for the queries that load and save whole records. */
#ifndef MORPION_DB_MATCH_ROW_H
#define MORPION_DB_MATCH_ROW_H

#include "db/columns.h"

/* These are for a MatchRecord. The last four are the parts that are updated together. */
extern const Table MATCHES, MATCH_STANDING, MATCH_TIMER, MATCH_CORRECTION, MATCH_ANNULMENT;
extern const Table SEATS;

typedef struct {
    MatchRecord record;
    Person creator;
    const char *pool;
} MatchRow;
extern const Table MATCH_ROW;

/* Further conditions follow with AND. */
#define FROM_MATCHES " FROM matches m" THEN_JOIN "players p WHERE p.pk = m.creator"

/* From a query of MATCH_ROW. False if it is damaged, or the store failed. The record needs
 * match_record_free either way. Its moves are read, but not played. */
bool match_row_read(SqlRows *rows, MatchRow *row);

/* From the column `timings`, for a record that has its `ply`. As store_load_timings. */
MoveTiming *match_row_timings(const char *text, const MatchRecord *record);

#endif
