/* Standings on the wire. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STANDINGS_VIEW_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STANDINGS_VIEW_H

#include "api/csv.h"
#include "api/problem.h"
#include "rules/standings.h"
#include "server/features/tournaments/store/tournaments.h"

/* Tie-breaks are made of products of half points. */
enum { STANDINGS_DECIMALS = 2 };

typedef struct {
    Crosstable crosstable;
    Standings standings;
    bool detail; /* it adds what each round gave */

    /* Set by standings_view_add_roster. */
    bool is_for_organisers;
    RosterEntries roster;
    Entrants non_starters;
} StandingsView;

/* Each of these two sets the problem if it fails, and what it loads must be freed either way. */
bool crosstable_load(Store *store, const TournamentRecord *tournament, Rounds rounds,
                     Crosstable *crosstable, Problem *problem);
bool standings_view_load(Store *store, const TournamentRecord *tournament, StandingsView *view,
                         Problem *problem);
/* Adds what only organisers may see: labels, ids and failures, and a last row for each on the
 * roster who never took part. */
void standings_view_add_roster(Store *store, StandingsView *view);
void standings_view_free(StandingsView *view);

/* It points into its view. */
typedef struct {
    const Entrant *entrant;
    const Standing *standing;        /* all zeroes for one who never took part */
    int seed;                        /* from 1; 0 for such a one */
    const char *label, *external_id; /* "" for none */
} StandingsRow;

int standings_row_count(const StandingsView *view);
StandingsRow standings_row(const StandingsView *view, int index);

/* The caller frees the array. */
const Standing **standings_by_entrant(const Standings *standings);

/* A ladder's entrant has a rating from their first game on. */
static inline bool standing_has_rating(const Standing *standing) {
    return standing->played > 0 && standing->rating.deviation > 0;
}

void standings_emit_row(Buffer *out, const StandingsView *view, int index);
void standings_write_csv(Csv *csv, const StandingsView *view);

#endif
