/* The computer: its turns in matches, analysis of a position, and reviews of finished matches.
 *
 * Each level of the computer is an ordinary player's row, and its move is played like anybody's.
 * When its turn begins, a background job searches on a thread of low priority, outside any
 * transaction. The job is stored with the turn, so after a crash any server searches again.
 *
 * A review is such a job too, and is stored once it is done. An analysis is never stored: its
 * request waits for it. Neither may help a player in a match that counts: see in_play.c. */
#include "server/site/feature.h"
#include "server/features/computer/computer.h"
#include "server/features/computer/in_play.h"
#include "server/features/computer/openapi.h"
#include "server/features/computer/reviews.h"
#include "server/features/computer/store.h"

static void take_turn(Txn *txn, const Event *event) {
    computer_take_turn(txn, event->match);
}

static Snapshot *refuse_opening(Reading *reading, PlayerKey player, const Match *start,
                                const char *moves) {
    return in_play_refuse(reading, player, &(Advice){ADVICE_OPENING, start, moves});
}

const Feature COMPUTER_FEATURE = {
    "computer",
    .routes = COMPUTER_ROUTES,
    .schema = &COMPUTER_SCHEMA,
    .work = {{WORK_COMPUTER_TURN, "the computer's turn in match", computer_take_turn_again,
              "one for an unfinished match; the searchers take its opponents in turn"},
             {WORK_REVIEW, "the review of match", review_again,
              "once for a match, and within the asker's rate of new reviews"}},
    .audit = reviews_audit,
    .refuse_opening = refuse_opening,
    .start = computer_start,
    .stop = computer_stop,
    .free = computer_free,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,     [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,   [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = nothing,   [EVENT_PLAYER_REMOVED] = nothing,
            [EVENT_PLAYER_BLOCKED] = nothing,     [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,       [EVENT_TURN_BEGAN] = take_turn,
            [EVENT_DRAW_OFFERED] = nothing,       [EVENT_MATCH_ENDED] = nothing,
            [EVENT_MATCH_REVISED] = nothing,      [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing, [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,    [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,   [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,      [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
