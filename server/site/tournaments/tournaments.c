#include "server/site/tournaments/tournaments.h"

#include "api/wording.h"
#include "db/tournaments.h"
#include "server/base/secrets.h"
#include "server/site/commit/due.h"
#include "server/site/matches/play.h"
#include "server/site/players/accounts.h"
#include "server/site/tournaments/rounds.h"

bool tournament_find(Store *store, const char *id, TournamentRecord *tournament, Problem *problem) {
    return store_find_tournament(store, id, tournament) ||
           problem_set(problem, PROBLEM_NOT_FOUND, "There is no tournament with the id %s.",
                       wording_quote(id).text);
}

bool tournament_require_organiser(Txn *txn, const TournamentRecord *tournament, PlayerKey player) {
    return player == TOURNAMENT_ADMIN || tournament->organiser.key == player ||
           problem_set(txn->problem, PROBLEM_NOT_THE_ORGANISER,
                       "Only this tournament's organiser, %s, may do that.",
                       tournament->organiser.name);
}

bool tournament_require_not_over(Txn *txn, const TournamentRecord *tournament) {
    return tournament->status <= TOURNAMENT_RUNNING ||
           problem_set(txn->problem, PROBLEM_TOURNAMENT_OVER, "This tournament %s.",
                       tournament->status == TOURNAMENT_FINISHED ? "has finished"
                                                                 : "was cancelled");
}

bool tournament_create(Txn *txn, TournamentRecord *tournament, PlayerKey organiser) {
    PlayerRecord player;
    if (!account_load_caller(txn->store, organiser, &player, txn->problem))
        return false;
    tournament->key = 0;
    tournament->organiser = player.person;
    tournament->created_at = txn->now_at;
    secret_new_id(tournament->id);
    store_save_tournament(txn->store, tournament);
    return true;
}

void tournament_invite(Txn *txn, const TournamentRecord *tournament, const PlayerKey *guests,
                       int count) {
    store_replace_guests(txn->store, tournament->key, guests, count);
    due_save_work(txn, &(Work){WORK_GUESTS, tournament->key, .due_ms = txn->now_ms});
}

bool tournament_store_guests(Txn *txn, Work *work) {
    return store_move_guests(txn->store, work->subject, &work->stage);
}

static bool require_admission(Txn *txn, const TournamentRecord *tournament, const Person *person,
                              bool returning) {
    bool running = tournament->status == TOURNAMENT_RUNNING;
    int limit = tournament_max_entrants(tournament->format);
    if (!tournament_require_not_over(txn, tournament))
        return false;
    if (running && tournament->format != FORMAT_SWISS)
        return problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                           "This tournament has started, and only a Swiss takes late entrants.");
    if (!person->computer_level && !store_admits(txn->store, tournament->key, person->key))
        return problem_set(txn->problem, PROBLEM_NOT_INVITED,
                           "This tournament is for invited players. Ask its organiser, %s.",
                           tournament->organiser.name);
    return returning || store_count_entrants(txn->store, tournament->key, running) < limit ||
           problem_set(txn->problem, PROBLEM_TOURNAMENT_FULL,
                       "This tournament is full: its format takes %d entrants at most.", limit);
}

void tournament_enter(Txn *txn, const TournamentRecord *tournament, const Person *entrant) {
    Entrant entry = {*entrant};
    bool known = store_find_entrant(txn->store, tournament->key, entrant->key, &entry);
    bool returning = known && tournament->status == TOURNAMENT_RUNNING;
    if ((known && !entry.withdrawn) || !require_admission(txn, tournament, entrant, returning))
        return;
    int seed = returning ? entry.seed : store_next_seed(txn->store, tournament->key);
    store_save_entrant(txn->store, tournament->key, &(Entrant){*entrant, seed});
}

void tournament_withdraw(Txn *txn, const TournamentRecord *tournament, const Person *entrant) {
    Entrant entry;
    if (!store_find_entrant(txn->store, tournament->key, entrant->key, &entry)) {
        problem_set(txn->problem, PROBLEM_NOT_A_PLAYER, "%s has not entered this tournament.",
                    entrant->name);
        return;
    }
    if (entry.withdrawn || !tournament_require_not_over(txn, tournament))
        return;
    entry.withdrawn = true;
    store_save_entrant(txn->store, tournament->key, &entry);
    if (!tournament->started_at)
        return;
    store_ask_for_endings(txn->store, tournament->key, entry.seed);
    due_add_work(txn, WORK_GAMES, tournament->key);
}

void tournament_start(Txn *txn, TournamentRecord *tournament) {
    int count = store_count_entrants(txn->store, tournament->key, false);
    if (!tournament_require_not_over(txn, tournament))
        return;
    if (tournament->status == TOURNAMENT_RUNNING) {
        problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                    "This tournament has started. Its later rounds start by themselves.");
    } else if (count < 2) {
        problem_set(txn->problem, PROBLEM_TOO_FEW_PLAYERS,
                    "A tournament needs two entrants, and this one has %d.", count);
    } else {
        store_seed_entrants(txn->store, tournament);
        tournament->status = TOURNAMENT_RUNNING;
        tournament->started_at = txn->now_at;
        if (tournament->format != FORMAT_SWISS)
            tournament->rounds = tournament_round_count(tournament->format, count);
        rounds_begin_next(txn, tournament);
    }
}

void tournament_cancel(Txn *txn, TournamentRecord *tournament, PlayerKey by) {
    if (tournament->status == TOURNAMENT_CANCELLED || !tournament_require_not_over(txn, tournament))
        return;
    tournament->status = TOURNAMENT_CANCELLED;
    tournament->finished_at = txn->now_at;
    tournament->next_round_at = 0;
    store_save_tournament(txn->store, tournament);
    store_ask_for_endings(txn->store, tournament->key, NO_ENTRANT);
    due_save_work(txn, &(Work){WORK_GAMES, tournament->key, by == TOURNAMENT_ADMIN ? 0 : by,
                               .due_ms = txn->now_ms});
}

Snapshot *tournament_adjudicate(Txn *txn, Snapshot *match, PlayerKey organiser, Side winner) {
    const Match *now = &match->record.match;
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, match->record.tournament, &tournament)) {
        problem_set(txn->problem, PROBLEM_NOT_THE_ORGANISER,
                    "This match is in no tournament, so nobody may adjudicate it.");
        return match;
    }
    if (!tournament_require_organiser(txn, &tournament, organiser) ||
        (match_ended_by(now, MATCH_BY_ADJUDICATION) && now->winner == winner) ||
        !play_require_not_over(txn, now))
        return match;
    return play_end(txn, match, tournament.organiser.key, winner, MATCH_BY_ADJUDICATION);
}

void tournament_leave(Txn *txn, TournamentRecord *tournament, const Person *person) {
    if (tournament->status > TOURNAMENT_RUNNING)
        return;
    bool is_organiser = tournament->organiser.key == person->key;
    if (is_organiser && tournament->status == TOURNAMENT_OPEN) {
        tournament_cancel(txn, tournament, person->key);
        return;
    }
    tournament_withdraw(txn, tournament, person);
    if (is_organiser && !store_has_human_entrant(txn->store, tournament->key))
        tournament_cancel(txn, tournament, person->key);
}
