/* A Swiss pairs each round afresh among those who are left, so entrants can come and go. */
#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/store/tournaments.h"

/* In a hosted one, a program may still come. One that came in time, but after this round was
 * paired, may be too late for this round only. */
static bool may_hand_in_late(const TournamentRecord *tournament) {
    return tournament_takes_programs(tournament, tournament->round_began_at);
}

/* Whoever forfeits every game of two rounds in a row has gone, and would otherwise hand somebody a
 * free win in each round that is left. */
static void withdraw_absentees(Txn *txn, const TournamentRecord *tournament, Pairing *pairing,
                               const MatchRecord *game) {
    (void)game;
    if (pairing->state == PAIRING_OPEN || tournament->status != TOURNAMENT_RUNNING)
        return;
    for (int place = 0; place < 2; place++) {
        Entrant entrant;
        if (pairing->forfeited[place] < pairing->games ||
            !store_load_entrant(txn->store, tournament->key, pairing->entrants[place], &entrant))
            continue;
        bool has_gone = !entrant.withdrawn && entrant.forfeited_round &&
                        entrant.forfeited_round == pairing->round - 1 &&
                        !may_hand_in_late(tournament);
        entrant.withdrawn |= has_gone;
        entrant.forfeited_round = pairing->round;
        store_save_entrant(txn->store, tournament->key, &entrant);
        if (!has_gone)
            continue;
        store_save_withdrawal(txn->store, tournament->key, entrant.person.key, WITHDRAWN_BY_OTHERS);
        features_tell(txn,
                      (Event){EVENT_ENTRY_CHANGED, entrant.person.key, .tournament = tournament});
    }
}

const Format SWISS = {
    .pace = &ROUND_BY_ROUND,
    .takes_rounds = true,
    .takes_late_entrants = true,
    .takes_half_byes = true,
    .passes_over_the_suspended = true,
    .fewest_for_a_round = 2,
    .largest_quick_field = 64, /* about a millisecond */
    .follow_result = withdraw_absentees,
};
