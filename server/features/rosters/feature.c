/* Rosters: an organiser sends a class list, and gets an account and an entry for each person on it.
 *
 * The feature class_lists has found the people in the file. Some may have accounts from an earlier
 * list, and must get the same ones whatever they have called themselves since. The labels and ids
 * by which they are known are stored by the tournaments, whose standings show them.
 *
 *   routes/            a list's way between a reader and the writer, its answer, and the rest
 *   enrolment_slips.c  makes the slips, and stores them
 *   enrolment.c        plans what each row needs, and stores all of it or nothing
 *   roster_names.c     chooses a free name for each new account
 *   recognition.c      finds who each row is
 *   known_people.c     everybody on the organisers' rosters
 *   spellings.c        when two ids or labels are the same
 *   classmates.c       tells the gate who may invite a pupil
 */
#include "server/site/feature.h"
#include "server/features/rosters/classmates.h"
#include "server/features/rosters/openapi.h"

const Feature ROSTERS_FEATURE = {
    "rosters",
    .routes = ROSTERS_ROUTES,
    .schema = &ROSTERS_SCHEMA,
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
