#include "server/features/tournaments/rulings.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/matches.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/matches/play.h"
#include "server/site/matches/saving.h"

static bool load_own_tournament(Txn *txn, const MatchRecord *record, PlayerKey actor,
                                const char *verb, TournamentRecord *tournament) {
    if (store_load_tournament(txn->store, record->tournament, tournament))
        return tournament_require_organiser(tournament, actor, txn->problem);
    problem_set(txn->problem, PROBLEM_NOT_THE_ORGANISER,
                "This match is in no tournament, so nobody may %s it.", verb);
    return false;
}

Snapshot *rulings_adjudicate(Txn *txn, Snapshot *match, PlayerKey actor, Side winner) {
    const Match *now = &match->record.match;
    TournamentRecord tournament;
    if (!load_own_tournament(txn, &match->record, actor, "adjudicate", &tournament) ||
        (match_ended_by(now, MATCH_BY_ADJUDICATION) && now->winner == winner) ||
        !play_require_not_over(txn, now))
        return match;
    return play_end(txn, match, tournament.organiser.key, winner, MATCH_BY_ADJUDICATION);
}

static bool require_correctable(Txn *txn, const TournamentRecord *tournament,
                                const MatchRecord *record) {
    const Format *format = format_of(tournament);
    if (format->allows_correction && !format->allows_correction(txn, tournament, record))
        return false;
    return record->match.status == MATCH_FINISHED ||
           problem_set(
               txn->problem, PROBLEM_MATCH_NOT_OVER,
               "This match has no result to correct. An unfinished one can be adjudicated.");
}

static bool is_repeat(const Correction *correction, Side winner, const char *note) {
    return correction->at && correction->winner == winner &&
           !strcmp(correction->note ? correction->note : "", note ? note : "");
}

Snapshot *rulings_correct(Txn *txn, Snapshot *match, PlayerKey actor, Side winner,
                          const char *note) {
    const MatchRecord *record = &match->record;
    TournamentRecord tournament;
    Pairing pairing;
    Entrant first;
    if (!load_own_tournament(txn, record, actor, "correct", &tournament) ||
        is_repeat(&record->correction, winner, note) ||
        !require_correctable(txn, &tournament, record) ||
        !store_load_pairing(txn->store, tournament.key, record->round, record->board, &pairing) ||
        !store_load_entrant(txn->store, tournament.key, pairing.entrants[0], &first))
        return match;
    Snapshot *after = snapshot_copy(match);
    free(after->record.correction.note);
    after->record.correction = (Correction){txn->now_at, actor == TOURNAMENT_ADMIN ? 0 : actor,
                                            winner, note && *note ? memory_copy_text(note) : NULL};
    int first_place = match_side_of(&record->match, first.person.key) != SIDE_X;
    games_count_in_pairing(&pairing, record, first_place, -1);
    games_count_in_pairing(&pairing, &after->record, first_place, 1);
    store_save_pairing(txn->store, tournament.key, record->board, &pairing, NEED_NOTHING);
    store_save_correction(txn->store, &after->record);
    saving_change(txn, match, after, NULL);
    features_tell(txn, (Event){EVENT_MATCH_REVISED, .match = after});
    features_tell(txn, (Event){EVENT_TOURNAMENT_REVISED, .tournament = &tournament});
    return after;
}
