#include "server/features/tournaments/tournaments.h"

#include "api/wording.h"
#include "db/players.h"
#include "server/base/secrets.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/ladder.h"
#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/unplayed.h"
#include "server/site/commit/due.h"
#include "server/site/players/accounts.h"

/* Each looks for its entrants every few seconds, for up to a year. */
enum { MAX_LADDERS = 20 };

bool tournament_find(Store *store, const char *id, TournamentRecord *tournament, Problem *problem) {
    return store_find_tournament(store, id, tournament) ||
           problem_set(problem, PROBLEM_NOT_FOUND, "There is no tournament with the id %s.",
                       wording_quote(id).text);
}

bool tournament_require_organiser(const TournamentRecord *tournament, PlayerKey player,
                                  Problem *problem) {
    return player == TOURNAMENT_ADMIN || tournament->organiser.key == player ||
           problem_set(problem, PROBLEM_NOT_THE_ORGANISER,
                       "Only this tournament's organiser, %s, may do that.",
                       tournament->organiser.name);
}

bool tournament_require_not_over(const TournamentRecord *tournament, Problem *problem) {
    return tournament->status <= TOURNAMENT_RUNNING ||
           problem_set(problem, PROBLEM_TOURNAMENT_OVER, "This tournament %s.",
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
    tournament_save_settings(txn, tournament);
    return true;
}

void tournament_save_settings(Txn *txn, TournamentRecord *tournament) {
    if (tournament->status == TOURNAMENT_OPEN)
        tournament->date_due = tournament->starts_at ? tournament->starts_at : tournament->ends_at;
    rounds_save(txn, tournament);
}

bool tournament_allows_another_ladder(Txn *txn, PlayerKey organiser) {
    if (!txn->site->limiter || store_count_ladders(txn->store, organiser) < MAX_LADDERS)
        return true;
    problem_set(txn->problem, PROBLEM_RATE_LIMITED,
                "You have %d ladders that are not over. Cancel one first.", MAX_LADDERS);
    txn->problem->retry_after_s = 60;
    return false;
}

void tournament_invite(Txn *txn, const TournamentRecord *tournament, const PlayerKey *guests,
                       int count) {
    store_replace_guests(txn->store, tournament->key, guests, count);
    due_save_work(txn, &(Work){WORK_GUESTS, tournament->key, .due_ms = txn->now_ms});
}

bool tournament_store_guests(Txn *txn, Work *work) {
    return store_move_guests(txn->store, work->subject, &work->stage);
}

static bool require_entrants(Txn *txn, const TournamentRecord *tournament, int count) {
    if (tournament->format == FORMAT_LADDER)
        return entries_require_open(tournament, txn->now_at, txn->problem);
    return count >= 2 ||
           problem_set(txn->problem, PROBLEM_TOO_FEW_PLAYERS,
                       "A tournament needs two entrants, and this one has %d.", count);
}

void tournament_start(Txn *txn, TournamentRecord *tournament) {
    int count = store_count_entrants(txn->store, tournament->key, false);
    if (tournament->status == TOURNAMENT_RUNNING) {
        problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                    "This tournament has started. Its later rounds start by themselves.");
        return;
    }
    if (!tournament_require_not_over(tournament, txn->problem) ||
        !require_entrants(txn, tournament, count))
        return;
    store_seed_entrants(txn->store, tournament);
    tournament->status = TOURNAMENT_RUNNING;
    tournament->started_at = txn->now_at;
    tournament->date_due = tournament->ends_at;
    tournament->edition = TOURNAMENT_EDITION_COUNT - 1;
    if (tournament->format == FORMAT_LADDER) {
        rounds_save(txn, tournament);
        ladder_wake(txn, tournament);
        return;
    }
    if (tournament->format != FORMAT_SWISS)
        tournament->rounds = tournament_round_count(tournament->format, count);
    rounds_begin_next(txn, tournament);
}

void tournament_pause(Txn *txn, TournamentRecord *tournament, bool paused) {
    bool round_is_overdue = tournament->overdue && tournament->status == TOURNAMENT_RUNNING;
    if (!tournament_require_not_over(tournament, txn->problem) ||
        (tournament->paused == paused && !round_is_overdue))
        return;
    if (tournament->status == TOURNAMENT_OPEN)
        problem_set(txn->problem, PROBLEM_NOT_STARTED,
                    "This tournament has not started. To put that off, change its \"starts_at\".");
    else
        rounds_set_paused(txn, tournament, paused);
}

void tournament_start_or_cancel(Txn *txn, TournamentRecord *tournament) {
    tournament_start(txn, tournament);
    if (tournament->status == TOURNAMENT_OPEN)
        tournament_cancel(txn, tournament, TOURNAMENT_ADMIN);
}

static void run_date(Txn *txn, const Due *date) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, date->subject, &tournament))
        return;
    if (tournament.status == TOURNAMENT_OPEN) {
        tournament_start_or_cancel(txn, &tournament);
        return;
    }
    tournament.date_due = 0;
    rounds_save(txn, &tournament);
    if (tournament.status == TOURNAMENT_RUNNING)
        rounds_end_if_over(txn, &tournament);
}

int64_t tournament_run_dates(Txn *txn) {
    static const Schedule DATES = {"the list of starts and ends", "the start or end of tournament",
                                   store_list_tournament_dates, run_date};
    return due_run(txn, &DATES, txn->sure_at);
}

void tournament_cancel(Txn *txn, TournamentRecord *tournament, PlayerKey by) {
    if (tournament->status == TOURNAMENT_CANCELLED ||
        !tournament_require_not_over(tournament, txn->problem))
        return;
    tournament->status = TOURNAMENT_CANCELLED;
    tournament->finished_at = txn->now_at;
    rounds_save(txn, tournament);
    store_ask_for_endings(txn->store, tournament->key, NO_ENTRANT);
    due_save_work(txn, &(Work){WORK_GAMES, tournament->key,
                               .player = by == TOURNAMENT_ADMIN ? 0 : by, .due_ms = txn->now_ms});
    features_tell(txn, (Event){EVENT_TOURNAMENT_ENDED, .tournament = tournament});
}

static void leave(Txn *txn, TournamentRecord *tournament, const Person *person) {
    if (tournament->status > TOURNAMENT_RUNNING)
        return;
    bool is_organiser = tournament->organiser.key == person->key;
    if (is_organiser && tournament->status == TOURNAMENT_OPEN) {
        tournament_cancel(txn, tournament, person->key);
        return;
    }
    tournament_withdraw(txn, tournament, person);
    if (is_organiser && (!store_has_human_entrant(txn->store, tournament->key) ||
                         unplayed_ask_for_game(txn, tournament).is_abandoned))
        tournament_cancel(txn, tournament, person->key);
}

bool tournaments_leave(Txn *txn, Work *work) {
    PlayerRecord player;
    TournamentRecord tournament;
    if (!store_load_player(txn->store, work->subject, &player))
        return false;
    do {
        work->cursor = store_next_tournament_of(txn->store, work->subject, work->cursor);
        if (work->cursor && store_load_tournament(txn->store, work->cursor, &tournament))
            leave(txn, &tournament, &player.person);
    } while (work->cursor && txn_has_room(txn));
    return work->cursor;
}
