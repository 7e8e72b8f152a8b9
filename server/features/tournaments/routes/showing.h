/* Finding the tournament of a request, and answering with it, or with a part of it, as a shared
 * view. A round is shown only once all of its first games exist, so that it appears whole though it
 * is made in slices. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_SHOWING_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_SHOWING_H

#include "server/features/tournaments/store/tournaments.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/views.h"

typedef struct {
    const char *name;
    /* Writes it to the call's `out`, or sets the problem. It may depend only on the query, and if
     * it is `personal` on tournament_is_run_by. */
    void (*render)(Call *call, Store *store, const TournamentRecord *tournament);
    Headers (*headers)(void); /* NULL for JSON */
    bool is_personal;
} TournamentPart;

extern const TournamentPart WHOLE_TOURNAMENT;

/* TOURNAMENT_ADMIN for the admin. */
PlayerKey tournament_actor(const Call *call);
bool tournament_is_run_by(const Call *call, const TournamentRecord *tournament);

/* Whether the caller may know that it exists: see titles.h. */
bool tournament_is_visible(const Call *call, Store *store, const TournamentRecord *tournament);
/* Every request that names a tournament comes this way, and so one that is hidden from the caller
 * is like one that does not exist. It sets no problem. */
bool tournament_find_visible(const Call *call, Store *store, const char *id,
                             TournamentRecord *tournament);

/* Each of these three is false if it has set the problem. */
bool tournament_require_run_by(Call *call, const TournamentRecord *tournament);
/* The one that the path names. */
bool tournament_find_named(Call *call, Store *store, TournamentRecord *tournament);
/* The same, if the caller runs it. */
bool tournament_find_own(Call *call, Store *store, TournamentRecord *tournament);

/* Held for the caller; or NULL, with the problem set. It leaves the call's `out` as it was. */
SharedView *tournament_view(Call *call, Reading *reading, const TournamentPart *part,
                            const TournamentRecord *tournament);
/* Adds the whole tournament to the list in `out`. False sets the problem. */
bool tournament_emit_listed(Call *call, Reading *reading, const TournamentRecord *tournament);

/* Of the one that the path names. */
void tournament_show(Call *call, const TournamentPart *part);

#endif
