/* Rosters: an organiser sends a class list, and gets an account and an entry for each person on it.
 *
 * class_list.c finds the people in the file, with headings.c to tell what each column holds.
 * roster_names.c chooses a free name for each new account. enrolment.c then plans what each row
 * needs, and stores all of it or nothing. The slow part of that is done on a reader, and the writer
 * only plans again with the names that were chosen. Lists go one at a time, so that they cannot
 * fill the writer's queue.
 *
 * The labels that a list gives its people are stored by the tournaments, whose standings show them.
 */
#include "server/site/feature.h"
#include "server/features/rosters/openapi.h"

const Feature ROSTERS_FEATURE = {
    "rosters",
    .routes = ROSTERS_ROUTES,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,     [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,   [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,   [EVENT_PLAYER_REMOVED] = nothing,
            [EVENT_PLAYER_BLOCKED] = nothing,     [EVENT_MATCH_MADE] = nothing,
            [EVENT_TURN_BEGAN] = nothing,         [EVENT_DRAW_OFFERED] = nothing,
            [EVENT_MATCH_ENDED] = nothing,        [EVENT_MATCH_REVISED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing, [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_BEGAN] = nothing,        [EVENT_TOURNAMENT_ENDED] = nothing,
            [EVENT_TOURNAMENT_REVISED] = nothing, [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
