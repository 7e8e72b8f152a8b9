/* Matches: making them, taking seats, playing, and every way in which they end.
 *
 * A match in memory is a Snapshot, which never changes once it is published. To change one, a
 * request copies it, alters the copy, and hands both to saving.c. That writes the new version, adds
 * the scores if the match has finished, and tells the features. Nothing else writes a match.
 *
 * seating.c makes matches and fills their seats, play.c has the moves, and aborting.c ends a match
 * without a result. Each unfinished match has one stored timer: schedule.c sets it, and deadlines.c
 * acts when it is due. allowances.c and pestering.c limit what one player may start, and
 * offers.c ends what a player has on offer once they are cut off or blocked. renaming.c has
 * past matches sent again to those who keep copies. */
#include "server/site/feature.h"
#include "server/site/matches/awaited.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/offers.h"
#include "server/site/matches/openapi.h"
#include "server/site/matches/renaming.h"
#include "server/site/players/accounts.h"

static void review_offers(Txn *txn, const Event *event) {
    offers_ask_for_review(txn, event->player);
}

static void review_offers_if_cut_off(Txn *txn, const Event *event) {
    if (!store_is_present(txn->store, event->player))
        offers_ask_for_review(txn, event->player);
}

static void follow_removal(Txn *txn, const Event *event) {
    review_offers(txn, event);
    renaming_begin(txn, event);
}

static bool is_removing(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_LEAVING_MATCHES, player, &(Work){0});
}

const Feature MATCHES_FEATURE = {
    "matches",
    .routes = MATCHES_ROUTES,
    .work = {{WORK_LEAVING_MATCHES, "the review of the matches of player", offers_review_all,
              "one at a time for an account, which has a limited number of unfinished matches and "
              "invitations, and of blocks and sign-outs a minute"},
             {WORK_RENAMING_OWN, "the news of the past matches of player", renaming_do_own,
              "one for an account, which a further rename begins again"},
             {WORK_RENAMING_ORGANISED, "the news of the games of organiser", renaming_do_organised,
              "one for an account, which a further rename begins again"}},
    .run_flags = deadlines_run_flags,
    .run_dates = deadlines_run_expiries,
    .is_removing = is_removing,
    .is_renaming = renaming_is_under_way,
    .match_published = awaited_note,
    .do_chores = awaited_share,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = renaming_begin,
            [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,
            [EVENT_TOKEN_ENDED] = review_offers_if_cut_off,
            [EVENT_PLAYER_SUSPENDED] = review_offers_if_cut_off,
            [EVENT_PLAYER_REMOVED] = follow_removal,
            [EVENT_PLAYER_BLOCKED] = review_offers,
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
