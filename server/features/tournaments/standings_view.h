/* Standings on the wire. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STANDINGS_VIEW_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STANDINGS_VIEW_H

#include "api/csv.h"
#include "api/problem.h"
#include "rules/standings.h"
#include "server/features/tournaments/store/tournaments.h"

typedef struct {
    Crosstable crosstable;
    Standings standings;
    bool detail;                 /* it adds what each round gave */
    const RosterEntries *roster; /* for the organiser, who sees its labels and ids; or NULL */
} StandingsView;

/* Each of these two sets the problem if it fails, and what it loads must be freed either way. */
bool crosstable_load(Store *store, const TournamentRecord *tournament, Rounds rounds,
                     Crosstable *crosstable, Problem *problem);
bool standings_view_load(Store *store, const TournamentRecord *tournament, StandingsView *view,
                         Problem *problem);
void standings_view_free(StandingsView *view);

void standings_emit_row(Buffer *out, const StandingsView *view, int index);
void standings_write_csv(Csv *csv, const StandingsView *view);

#endif
