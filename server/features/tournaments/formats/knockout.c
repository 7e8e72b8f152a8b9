/* In a knockout each round is made of the winners of the last, so who won must not change later. */
#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/tournaments.h"

/* One who has withdrawn by the end of a pairing does not go through. That is noted in the pairing,
 * so that a later withdrawal does not rewrite the bracket. */
static void note_withdrawals(Txn *txn, const TournamentRecord *tournament, Pairing *pairing,
                             const MatchRecord *game) {
    (void)game;
    Entrant entrant;
    for (int place = 0; pairing->state == PAIRING_CLOSED && place < 2; place++)
        pairing->withdrawn[place] =
            store_load_entrant(txn->store, tournament->key, pairing->entrants[place], &entrant) &&
            entrant.withdrawn;
}

/* A game without a result is refused afterwards, for that reason. */
static bool allows_correction(Txn *txn, const TournamentRecord *tournament,
                              const MatchRecord *game) {
    return game->match.status != MATCH_FINISHED ||
           (game->round == tournament->round &&
            !tournament_is_being_paired(txn->store, tournament)) ||
           problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                       "The next round of this knockout is paired, so this result stands.");
}

const Format KNOCKOUT = {
    .pace = &ROUND_BY_ROUND,
    .follow_result = note_withdrawals,
    .allows_correction = allows_correction,
};
