/* Annulments: a moderator strikes a finished match off the record.
 *
 * The match stays, with its moves and its result, and gains an `annulment`. db/outcome.h says what
 * that does to the scores, and the ratings answer EVENT_MATCH_REVISED with a refund. It cannot be
 * undone.
 *
 * annulling.c annuls one match. sweeps.c annuls all of a player's rated wins, as due work. */
#include "server/site/feature.h"
#include "server/features/annulments/carrying.h"
#include "server/features/annulments/openapi.h"
#include "server/features/annulments/sweeps.h"

const Feature ANNULMENTS_FEATURE = {
    "annulments",
    .routes = ANNULMENTS_ROUTES,
    .schema = &ANNULMENTS_SCHEMA,
    .work = {{WORK_SWEEP, "the annulment of the wins of player", sweeps_step,
              "one for a player, which takes the requests in turn, within each moderator's rate"}},
    /* A sweep goes on whatever becomes of its player, since it is their opponents who gain. */
    .carry_over = annulments_carry_over,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,     [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,   [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,   [EVENT_PLAYER_REMOVED] = sweeps_follow_removal,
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
