/* The web page and the API's reference. Their files are in server/web/, and are built into the
 * binary. The page is a client of the API like any other, so the server does no more than hand them
 * out. */
#include "server/site/feature.h"
#include "server/site/calls/route.h"

extern const Route PAGE_ROUTES[];

const Feature PAGE_FEATURE = {
    "page",
    .routes = {PAGE_ROUTES},
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,
            [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,
            [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,
            [EVENT_PLAYER_REMOVED] = nothing,
            [EVENT_PLAYER_BLOCKED] = nothing,
            [EVENT_MATCH_MADE] = nothing,
            [EVENT_TURN_BEGAN] = nothing,
            [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,
            [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,
            [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_SITE_RETURNED] = nothing,
        },
};
