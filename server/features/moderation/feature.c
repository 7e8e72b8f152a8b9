/* Moderation: what moderators and the admin do to players, the log of all their acts, and the texts
 * in which the admin presents the site.
 *
 * The admin is a token, and has no player. A moderator is a player whom the admin has named. The
 * site itself knows who they are, and keeps the log (calls/moderating.h), so that any feature can
 * give them a power. This one has their powers over accounts, and shows the log. */
#include "server/site/feature.h"
#include "server/features/moderation/carrying.h"
#include "server/features/moderation/openapi.h"

const Feature MODERATION_FEATURE = {
    "moderation",
    .routes = MODERATION_ROUTES,
    .carry_over = moderation_carry_over,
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
