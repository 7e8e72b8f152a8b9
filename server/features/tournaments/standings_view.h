/* Standings on the wire. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STANDINGS_VIEW_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STANDINGS_VIEW_H

#include "api/csv.h"
#include "rules/standings.h"
#include "server/features/tournaments/store/records.h"

typedef struct {
    const Crosstable *crosstable;
    Standings standings;
    bool detail; /* it adds what each round gave */
    const RosterEntry *
        *identities; /* for the organiser: by entrant, or NULL for one that has none */
} StandingsView;

void standings_emit_row(Buffer *out, const StandingsView *view, int index);
void standings_write_csv(Csv *csv, const StandingsView *view);

#endif
