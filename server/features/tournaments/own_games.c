#include "server/features/tournaments/own_games.h"

#include <stdlib.h>

bool own_games_allow_ending(Txn *txn, const MatchRecord *game, PlayerKey ruler) {
    const Match *match = &game->match;
    bool is_at_stake =
        game->rated && match->status == MATCH_ACTIVE && match_own_plies(match) >= MATCH_ABORT_PLIES;
    if (!is_at_stake || !match_seat_of(match, ruler))
        return true;
    problem_set(txn->problem, PROBLEM_FORBIDDEN,
                "That would end a rated game that you are playing yourself. Finish or resign "
                "it first.");
    return problem_name_rule(txn->problem, "own_rated_game");
}

bool own_games_allow_ruling(Txn *txn, int64_t tournament, PlayerKey ruler, PlayerKey opponent) {
    MatchFilter playing = {.statuses = 1U << MATCH_ACTIVE,
                           .player = ruler,
                           .tournament = tournament,
                           .rated = FILTER_YES,
                           .since_at = INT64_MIN,
                           .until_at = INT64_MAX};
    MatchList list = {0};
    if (ruler && ruler != opponent) /* an entrant plays one game at a time */
        store_list_matches(txn->store, &playing, NULL, 1, &list);
    const Snapshot *game = list.count ? txn_match_unchecked(txn, list.items[0].id) : NULL;
    free(list.items);
    if (game && (opponent == ANY_OPPONENT || match_seat_of(&game->record.match, opponent)))
        return own_games_allow_ending(txn, &game->record, ruler);
    return !txn->problem->code;
}
