/* Answering with a tournament, or with a part of it, as a shared view. A round is shown only once
 * all of its first games exist, so that it appears whole though it is made in slices. */
#ifndef MORPION_SERVER_ROUTES_RESOURCES_TOURNAMENT_SHOWING_H
#define MORPION_SERVER_ROUTES_RESOURCES_TOURNAMENT_SHOWING_H

#include "db/tournament_records.h"
#include "server/routes/calls/answer.h"

typedef struct {
    const char *name;
    /* Writes it to the call's `out`, or sets the problem. It may depend only on the query. */
    void (*render)(Call *call, Store *store, const TournamentRecord *tournament);
    const Field *query;
    const char *csv_disposition; /* if it takes format=csv */
} TournamentPart;

extern const TournamentPart WHOLE_TOURNAMENT;

/* Of the one that the path names. */
void tournament_show(Call *call, const TournamentPart *part);
/* The answer to a write, once its games have been made or ended. It replaces the call's scratch. */
void tournament_show_changed(Call *call, const char *id);

#endif
