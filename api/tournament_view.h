/* Tournaments, their rounds and their standings on the wire. */
#ifndef MORPION_API_TOURNAMENT_VIEW_H
#define MORPION_API_TOURNAMENT_VIEW_H

#include "api/csv.h"
#include "db/tournament_records.h"
#include "rules/standings.h"

/* By their numbers, then NULL. */
extern const char *const TOURNAMENT_FORMAT_NAMES[], *const TOURNAMENT_STATUS_NAMES[];

void tournament_emit(Buffer *out, const TournamentRecord *tournament, const Entrants *entrants,
                     const Entrants *guests);
/* One round, with only its matches; or all, if that is 0. */
void tournament_emit_rounds(Buffer *out, const Crosstable *crosstable,
                            const PairingMatches *matches, int round);

/* `detail` adds what each round gave. */
void standings_emit_row(Buffer *out, const Crosstable *crosstable, const Standings *standings,
                        int index, bool detail);
void standings_write_csv(Csv *csv, const Crosstable *crosstable, const Standings *standings,
                         bool detail);

#endif
