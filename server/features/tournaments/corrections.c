/* A pairing's games count in order, until its score calls for no more. The planned ones always do.
 * But a knockout's play-offs are only there to break a tie, so a correction can make one needless,
 * and another can make it count again. So they are taken out of the totals first, and put back for
 * as long as the pairing is undecided.
 *
 * A correction may close a pairing, but never opens one: the event may have ended on it. */
#include "server/features/tournaments/corrections.h"

#include <stdlib.h>
#include <string.h>

#include "db/sql.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/saving.h"

static bool is_decided(const TournamentRecord *tournament, const Pairing *pairing) {
    return pairing_is_decided(tournament->format, tournament->games_per_pairing, pairing);
}

/* NULL unless the pairing has a game of that number, with a result. */
static const MatchRecord *load_result(Txn *txn, const PairingMatches *games, int number) {
    const Snapshot *game =
        number < games->count ? txn_match_unchecked(txn, games->items[number].id) : NULL;
    return game && game->record.match.status == MATCH_FINISHED ? &game->record : NULL;
}

static void take_out_play_offs(Txn *txn, const TournamentRecord *tournament,
                               const PairingMatches *games, Pairing *pairing) {
    for (const MatchRecord *game; pairing->games > tournament->games_per_pairing &&
                                  (game = load_result(txn, games, pairing->games - 1));)
        games_count_in_pairing(pairing, game, pairing->games - 1, -1);
}

static void put_back_play_offs(Txn *txn, const TournamentRecord *tournament,
                               const PairingMatches *games, Pairing *pairing) {
    for (const MatchRecord *game;
         !is_decided(tournament, pairing) && (game = load_result(txn, games, pairing->games));)
        games_count_in_pairing(pairing, game, pairing->games, 1);
}

static void call_off_play_off(Txn *txn, const PairingMatches *games, PlayerKey by) {
    Snapshot *last = txn_match_unchecked(txn, games->items[games->count - 1].id);
    if (last && !match_is_over(&last->record.match))
        aborting_do(txn, last, ABORT_CANCELLED, by, "A correction has decided this pairing.");
}

void corrections_apply(Txn *txn, TournamentRecord *tournament, const Snapshot *before,
                       Snapshot *after) {
    const MatchRecord *record = &after->record;
    Pairing pairing = {0};
    PairingMatches games =
        store_load_games(txn->store, tournament->key, record->round, record->board);
    bool is_found = games.count && store_load_pairing(txn->store, tournament->key, record->round,
                                                      record->board, &pairing);
    if (!is_found)
        store_fail_damaged(txn->store, "a tournament's match belongs to no pairing");
    take_out_play_offs(txn, tournament, &games, &pairing);
    for (int number = 0; number < pairing.games && number < games.count; number++) {
        if (strcmp(games.items[number].id, record->id) != 0)
            continue;
        games_count_in_pairing(&pairing, &before->record, number, -1);
        games_count_in_pairing(&pairing, record, number, 1);
    }
    saving_revision(txn, before, after);
    put_back_play_offs(txn, tournament, &games, &pairing);
    if (pairing.state == PAIRING_OPEN && is_decided(tournament, &pairing)) {
        call_off_play_off(txn, &games, record->correction.by);
        games_settle_pairing(txn, tournament, &pairing, record);
    } else {
        store_save_pairing(txn->store, tournament->key, record->board, &pairing, NEED_NOTHING);
    }
    free(games.items);
    features_tell(txn, (Event){EVENT_TOURNAMENT_REVISED, .tournament = tournament});
}
