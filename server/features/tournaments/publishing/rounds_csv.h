/* A tournament's rounds as a spreadsheet, with a row for each pairing or bye. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_ROUNDS_CSV_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_PUBLISHING_ROUNDS_CSV_H

#include "api/csv.h"
#include "api/problem.h"
#include "server/features/tournaments/store/tournaments.h"

/* Of a format whose rounds come in pages, it writes only the latest. False sets the problem. */
bool rounds_write_csv(Csv *csv, Store *store, const TournamentRecord *tournament, Rounds rounds,
                      Problem *problem);

#endif
