/* Players: their accounts, names, passwords and tokens, and the scores that their matches add up
 * to.
 *
 * Everything refers to a player by key, or outside the server by id. A name is only for showing and
 * typing, and may change at any time. accounts.c makes every change to an account and tells the
 * features of it. A removed player keeps their row under a name like "deleted-7", so that the
 * matches which they played stay whole. */
#include "server/site/feature.h"
#include "server/site/players/look_alikes.h"
#include "server/site/players/openapi.h"
#include "server/site/players/recovery.h"

const Feature PLAYERS_FEATURE = {
    "players",
    .schema = &NAMES_SCHEMA,
    .routes = PLAYERS_ROUTES,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,
            [EVENT_PASSWORD_CHANGED] = recovery_end_code,
            [EVENT_PLAYER_RECOVERED] = recovery_end_code,
            [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,
            [EVENT_PLAYER_REMOVED] = recovery_end_code,
            [EVENT_PLAYER_BLOCKED] = nothing,
            [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,
            [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,
            [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,
            [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,
            [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,
            [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,
            [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,
            [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
