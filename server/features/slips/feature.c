/* Slips: what a pupil is handed in order to sign in.
 *
 * A slip is one token in three forms: a link, a QR code of that link, and a short code to type.
 * slip.c makes them, and says who may be given one. A roster gives a whole class theirs, and
 * routes.c gives one to a pupil who has lost it.
 *
 * Nothing is stored but the token's own row, which has the hash of the code (site/players/codes.h).
 * So whatever ends a token ends its slip, and no event needs an answer here. A new slip is a
 * recovery, like the admin's, and the other features hear of it as one. */
#include "server/site/feature.h"
#include "server/features/slips/openapi.h"

const Feature SLIPS_FEATURE = {
    "slips",
    .routes = SLIPS_ROUTES,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,     [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,   [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,   [EVENT_PLAYER_REMOVED] = nothing,
            [EVENT_PLAYER_BLOCKED] = nothing,     [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,       [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,       [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,      [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing, [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,    [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,   [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,      [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
