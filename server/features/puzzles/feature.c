/* Puzzles: positions from the engine's own games in which the side to move wins by force.
 * rules/engine/puzzle.h says what makes one.
 *
 * Each has a *slot*: a game, a shelf and a place on it. One shelf has a puzzle for each day, and
 * the others have a fixed number of places for each length. The slot is the seed of the search. So
 * every server makes the same puzzle for it, with the same id, even after a restore has lost it.
 *
 * Nothing is made until somebody asks. A request orders the puzzle that it lacks, or else the one
 * that will be wanted next (choosing.c), and a background job makes it (making.c). Every line that
 * solves a puzzle is stored with it, so judging an attempt needs no search.
 *
 * No puzzle belongs to a player or comes from a match, and none is ever changed or deleted. So no
 * event concerns them. */
#include "server/site/feature.h"
#include "server/features/puzzles/audit.h"
#include "server/features/puzzles/making.h"
#include "server/features/puzzles/openapi.h"

const Feature PUZZLES_FEATURE = {
    "puzzles",
    .routes = PUZZLES_ROUTES,
    .schema = &PUZZLES_SCHEMA,
    .work = {{WORK_PUZZLE, "the puzzle for slot", making_again,
              "once for a slot: the shelves' places are few, and a game has one more each day"}},
    .audit = puzzles_audit,
    .start = making_start,
    .stop = making_stop,
    .free = making_free,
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
