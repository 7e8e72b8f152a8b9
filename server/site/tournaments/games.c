#include "server/site/tournaments/games.h"

#include "db/tournaments.h"
#include "server/site/commit/due.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/play.h"
#include "server/site/matches/saving.h"
#include "server/site/matches/seating.h"
#include "server/site/tournaments/rounds.h"

/* The side that a pairing's place has in its next game; and so also the place that has a side. */
static int alternate(const Pairing *pairing, int place_or_side) {
    return place_or_side ^ (pairing->games % 2);
}

/* The winner if somebody has withdrawn. */
static Side forfeit_winner(const Entrant sides[2]) {
    return !sides[SIDE_X].withdrawn ? SIDE_X : !sides[SIDE_O].withdrawn ? SIDE_O : SIDE_NONE;
}

/* `last` is the pairing's last game, or NULL. Every second game shares its layout. */
static Snapshot *start_game(Txn *txn, const TournamentRecord *tournament, const NeedyPairing *needy,
                            const Entrant sides[2], const Snapshot *last) {
    Snapshot *match = seating_draft(&tournament->settings, &tournament->organiser);
    MatchRecord *record = &match->record;
    if (last && needy->pairing.games % 2) {
        record->match.options = last->record.match.options;
        match_rewind(&record->match);
    }
    record->match.first_move_ms = tournament->first_move_ms;
    record->rated &= !sides[SIDE_X].person.computer_level && !sides[SIDE_O].person.computer_level;
    record->tournament = tournament->key;
    memcpy(record->tournament_id, tournament->id, RECORD_ID_SIZE);
    record->round = needy->pairing.round;
    record->board = needy->board;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        seating_seat(txn, record, &sides[side].person, side);
    return saving_new(txn, match);
}

static Snapshot *load_last_game(Txn *txn, int64_t tournament, const NeedyPairing *needy) {
    char id[RECORD_ID_SIZE];
    if (needy->need == NEED_FIRST_GAME ||
        !store_find_last_game(txn->store, tournament, needy->pairing.round, needy->board, id))
        return NULL;
    return txn_match_unchecked(txn, id);
}

static bool load_sides(Txn *txn, int64_t tournament, const Pairing *pairing, Entrant sides[2]) {
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        if (!store_load_entrant(txn->store, tournament, pairing->entrants[alternate(pairing, side)],
                                &sides[side]))
            return false;
    return true;
}

/* False if a flag that has fallen ends it first. */
static bool is_in_time(Txn *txn, const Snapshot *game) {
    Snapshot *match = deadlines_load_and_flag(txn, game->record.id);
    return match && !match_is_over(&match->record.match);
}

/* Makes or ends one game. Its result gives the pairing its next need, so nothing here recurses. */
static void meet_need(Txn *txn, const TournamentRecord *tournament, const NeedyPairing *needy,
                      PlayerKey canceller) {
    Snapshot *game = load_last_game(txn, tournament->key, needy);
    bool is_under_way = game && !match_is_over(&game->record.match);
    Entrant sides[2];
    if (tournament->status != TOURNAMENT_RUNNING ||
        !load_sides(txn, tournament->key, &needy->pairing, sides)) {
        if (is_under_way && is_in_time(txn, game))
            aborting_do(txn, game, ABORT_TOURNAMENT_CANCELLED, canceller, NULL);
        store_clear_need(txn->store, tournament->key, needy);
        return;
    }
    bool is_forfeited = sides[SIDE_X].withdrawn || sides[SIDE_O].withdrawn;
    if (!is_forfeited || needy->need != NEED_ENDING)
        store_clear_need(txn->store, tournament->key, needy);
    if (!is_under_way)
        game = start_game(txn, tournament, needy, sides, game);
    if (is_forfeited && is_in_time(txn, game))
        play_end(txn, game, 0, forfeit_winner(sides), MATCH_BY_FORFEIT);
}

bool games_make(Txn *txn, Work *work) {
    TournamentRecord tournament;
    NeedyPairing needy;
    if (!store_load_tournament(txn->store, work->subject, &tournament))
        return false;
    for (bool is_first = true; store_find_neediest_pairing(txn->store, tournament.key, &needy);
         is_first = false) {
        if (!is_first && !txn_has_room(txn))
            return true;
        meet_need(txn, &tournament, &needy, work->stage);
    }
    return false;
}

bool games_are_owed(Store *store, int64_t tournament, PairingNeed least_urgent) {
    NeedyPairing needy;
    return store_find_neediest_pairing(store, tournament, &needy) && needy.need <= least_urgent;
}

void games_add_to_pairing(Pairing *pairing, const Match *match) {
    for (int place = 0; place < 2; place++) {
        Outcome outcome = match_outcome(match, (Side)alternate(pairing, place));
        pairing->won[place] += outcome == OUTCOME_WON;
        pairing->forfeited[place] +=
            outcome == OUTCOME_LOST && match_ended_by(match, MATCH_BY_FORFEIT);
    }
    pairing->drawn += match_outcome(match, SIDE_X) == OUTCOME_DRAWN;
    pairing->games++;
}

static void withdraw_absentees(Txn *txn, const TournamentRecord *tournament,
                               const Pairing *pairing) {
    for (int place = 0; place < 2; place++) {
        Entrant entrant;
        if (pairing->forfeited[place] < pairing->games ||
            !store_load_entrant(txn->store, tournament->key, pairing->entrants[place], &entrant))
            continue;
        entrant.withdrawn |=
            entrant.forfeited_round && entrant.forfeited_round == pairing->round - 1;
        entrant.forfeited_round = pairing->round;
        store_save_entrant(txn->store, tournament->key, &entrant);
    }
}

void games_count_result(Txn *txn, const MatchRecord *record) {
    TournamentRecord tournament;
    Pairing pairing;
    if (!record->tournament || record->match.status != MATCH_FINISHED ||
        !store_load_tournament(txn->store, record->tournament, &tournament) ||
        !store_load_pairing(txn->store, tournament.key, record->round, record->board, &pairing))
        return;
    games_add_to_pairing(&pairing, &record->match);
    bool ended = pairing_is_over(tournament.format, tournament.games_per_pairing, &pairing);
    store_save_pairing(txn->store, tournament.key, record->board, &pairing, ended);
    if (!ended)
        due_add_work(txn, WORK_GAMES, tournament.key);
    if (!ended || tournament.status != TOURNAMENT_RUNNING)
        return;
    if (tournament.format == FORMAT_SWISS)
        withdraw_absentees(txn, &tournament, &pairing);
    rounds_end_if_over(txn, &tournament);
}
