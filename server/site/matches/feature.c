/* Matches: making them, taking seats, playing, and every way in which they end.
 *
 * A match in memory is a Snapshot, which never changes once it is published. To change one, a
 * request copies it, alters the copy, and hands both to saving.c. That writes the new version, adds
 * the scores if the match has finished, and tells the features. Nothing else writes a match.
 *
 * seating.c makes matches and fills their seats, play.c has the moves, and aborting.c ends a match
 * without a result. Each unfinished match has one stored timer: schedule.c sets it, and deadlines.c
 * acts when it is due. allowances.c and pestering.c limit what one player may start. */
#include "server/site/feature.h"
#include "server/site/commit/due.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/awaited.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/openapi.h"

static void leave_matches(Txn *txn, const Event *event) {
    due_add_work(txn, WORK_LEAVING_MATCHES, event->player);
}

static bool is_removing(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_LEAVING_MATCHES, player, &(Work){0});
}

const Feature MATCHES_FEATURE = {
    "matches",
    .routes = MATCHES_ROUTES,
    .work = {{WORK_LEAVING_MATCHES, "the resignation of removed player", aborting_leave_all,
              "once for an account, which has a limited number of unfinished matches"}},
    .run_flags = deadlines_run_flags,
    .run_dates = deadlines_run_expiries,
    .is_removing = is_removing,
    .match_published = awaited_note,
    .do_chores = awaited_share,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,     [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,   [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,   [EVENT_PLAYER_REMOVED] = leave_matches,
            [EVENT_PLAYER_BLOCKED] = nothing,     [EVENT_MATCH_MADE] = nothing,
            [EVENT_TURN_BEGAN] = nothing,         [EVENT_DRAW_OFFERED] = nothing,
            [EVENT_MATCH_ENDED] = nothing,        [EVENT_MATCH_REVISED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing, [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_BEGAN] = nothing,        [EVENT_TOURNAMENT_ENDED] = nothing,
            [EVENT_TOURNAMENT_REVISED] = nothing, [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
