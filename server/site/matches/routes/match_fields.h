/* Fields about matches that several routes take, and reading them. False sets the problem. */
#ifndef MORPION_SERVER_SITE_MATCHES_ROUTES_MATCH_FIELDS_H
#define MORPION_SERVER_SITE_MATCHES_ROUTES_MATCH_FIELDS_H

#include "api/clock_fields.h"
#include "db/match_lists.h"
#include "server/site/calls/call.h"
#include "server/site/matches/seating.h"

/* SIDE_NONE unless it is "x" or "o". */
Side match_fields_side(const json_t *object, const char *name);

/* A boolean; FILTER_ANY if it is left out. */
FilterFlag match_fields_flag(const json_t *object, const char *name);

/* A body without a game changes only those that it has. */
bool match_fields_settings(Call *call, MatchSettings *settings);

/* A name or an id that is nobody's gives a filter that lets nothing through. */
MatchFilter match_fields_filter(const Call *call, Store *store);

/* Answers with the problem of a list of moves, and the position before the one at fault. */
void match_fields_refuse_move(Call *call, const Match *position);

/* Likewise, for any field of the query that names a player; 0 if it is not there. */
PlayerKey match_fields_player(const Call *call, Store *store, const char *field);

#endif
