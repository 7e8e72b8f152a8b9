/* A tournament's settings, as a request makes or changes them. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_SETTINGS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_SETTINGS_H

#include "server/features/tournaments/store/records.h"
#include "server/site/calls/call.h"

typedef struct {
    TournamentRecord record;
    Openings openings;
    Match refused; /* with PROBLEM_ILLEGAL_MOVE: the position in which an opening went wrong */
} TournamentPlan;

/* Each lays the call's body over the plan, or checks the outcome. False sets the problem. */
bool tournament_settings_read(Call *call, TournamentPlan *plan);
bool tournament_settings_check_dates(Call *call, const TournamentRecord *tournament,
                                     int64_t now_at);
bool tournament_settings_read_name(Call *call, TournamentRecord *tournament);

/* The first that the body has of those that are fixed at the start, or NULL. */
const char *tournament_settings_find_fixed(const Call *call);

#endif
