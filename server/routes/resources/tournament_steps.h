/* What the routes that read tournaments and those that run them share. */
#ifndef MORPION_SERVER_ROUTES_RESOURCES_TOURNAMENT_STEPS_H
#define MORPION_SERVER_ROUTES_RESOURCES_TOURNAMENT_STEPS_H

#include "db/tournament_records.h"
#include "server/routes/calls/call.h"

/* The one that the path names. False sets the problem. */
bool call_find_tournament(Call *call, Store *store, TournamentRecord *tournament);
/* Adds it to `out`, with its entrants. */
void call_emit_tournament(Call *call, Store *store, const TournamentRecord *tournament);

#endif
