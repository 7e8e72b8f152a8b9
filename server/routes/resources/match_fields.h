/* Fields about matches that several routes take, and reading them. False sets the problem. */
#ifndef MORPION_SERVER_ROUTES_RESOURCES_MATCH_FIELDS_H
#define MORPION_SERVER_ROUTES_RESOURCES_MATCH_FIELDS_H

#include "db/match_lists.h"
#include "server/routes/calls/call.h"
#include "server/site/matches/seating.h"

enum { SHORTEST_CLOCK_MS = 100, LONGEST_CLOCK_MS = 14 * 24 * 3600 * 1000 };

extern const char *const FORMAT_CHOICES[], *const SIDE_CHOICES[];
extern const Field CLOCK_FIELDS[];
/* For a route whose query holds nothing else. */
extern const Field FORMAT_QUERY[];

#define FORMAT_FIELD                                                                               \
    { "format", FIELD_CHOICE, .choices = FORMAT_CHOICES }
#define SIDE_FIELD                                                                                 \
    { "side", FIELD_CHOICE, .choices = SIDE_CHOICES }

/* SIDE_NONE unless it is "x" or "o". */
Side match_fields_side(const json_t *object, const char *name);

#define SETTINGS_FIELDS                                                                            \
    {"game", FIELD_GAME, .required = true}, {"options", FIELD_OPTIONS},                            \
        {"clock", FIELD_GROUP, .members = CLOCK_FIELDS}, {                                         \
        "rated", FIELD_BOOL                                                                        \
    }

bool match_fields_settings(Call *call, MatchSettings *settings);

#define FILTER_FIELDS                                                                              \
    {"game", FIELD_GAME}, {"status", FIELD_CHOICE, .choices = MATCH_STATUS_NAMES},                 \
        {"player", FIELD_TEXT}, {"invited", FIELD_TEXT}, {"open", FIELD_BOOL},                     \
        {"tournament", FIELD_TEXT}, {"rated", FIELD_BOOL}, {"since", FIELD_TIME}, {                \
        "until", FIELD_TIME                                                                        \
    }

/* A name or an id that is nobody's gives a filter that lets nothing through. */
MatchFilter match_fields_filter(const Call *call, Store *store);

/* For a text of the body, if it is there. `what` begins the refusal. */
bool match_fields_one_line(Call *call, const char *field, const char *what);

#endif
