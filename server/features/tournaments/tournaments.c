#include "server/features/tournaments/tournaments.h"

#include "db/players.h"
#include "server/base/secrets.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/unplayed.h"
#include "server/site/commit/due.h"
#include "server/site/players/accounts.h"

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
    tournament_save(txn, tournament);
}

bool tournament_store_guests(Txn *txn, Work *work) {
    return store_move_guests(txn->store, work->subject, &work->cursor);
}

static bool require_ready(Txn *txn, const TournamentRecord *tournament, int entrant_count) {
    if (tournament->status == TOURNAMENT_RUNNING)
        return problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                           "This tournament has started. Its later rounds start by themselves.");
    return entries_require_open(tournament, txn->now_at, txn->problem) &&
           (entrant_count >= 2 || format_of(tournament)->starts_without_entrants ||
            problem_set(txn->problem, PROBLEM_TOO_FEW_PLAYERS,
                        "A tournament needs two entrants, and this one has %d.", entrant_count));
}

void tournament_start(Txn *txn, TournamentRecord *tournament) {
    int count = store_count_entrants(txn->store, tournament->key, false);
    if (!require_ready(txn, tournament, count))
        return;
    store_seed_entrants(txn->store, tournament);
    tournament->status = TOURNAMENT_RUNNING;
    tournament->started_at = txn->now_at;
    tournament->date_due = tournament->ends_at;
    tournament->edition = TOURNAMENT_EDITION_COUNT - 1;
    if (!tournament->rounds)
        tournament->rounds = tournament_round_count(tournament->format, count);
    format_of(tournament)->pace->start(txn, tournament);
}

void tournament_pause(Txn *txn, TournamentRecord *tournament, bool paused) {
    bool round_is_overdue = tournament->overdue && tournament->status == TOURNAMENT_RUNNING;
    if (!tournament_require_not_over(tournament, txn->problem) ||
        (tournament->paused == paused && !round_is_overdue))
        return;
    if (tournament->status == TOURNAMENT_OPEN) {
        problem_set(txn->problem, PROBLEM_NOT_STARTED,
                    "This tournament has not started. To put that off, change its \"starts_at\".");
        return;
    }
    tournament->paused = paused;
    tournament->overdue = false;
    format_of(tournament)->pace->follow_pause(txn, tournament);
}

void tournament_start_or_cancel(Txn *txn, TournamentRecord *tournament) {
    tournament_start(txn, tournament);
    if (tournament->status == TOURNAMENT_OPEN)
        tournament_cancel(txn, tournament, TOURNAMENT_ADMIN);
}

/* `date_due` is the start of one that is open, and the end of one that runs. */
static void run_date(Txn *txn, const Due *date) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, date->subject, &tournament))
        return;
    if (tournament.status == TOURNAMENT_OPEN) {
        tournament_start_or_cancel(txn, &tournament);
        return;
    }
    tournament.date_due = 0;
    tournament_save(txn, &tournament);
    if (tournament.status == TOURNAMENT_RUNNING)
        format_of(&tournament)->pace->move_on(txn, &tournament);
}

int64_t tournament_run_dates(Txn *txn) {
    static const Schedule DATES = {"the list of starts and ends", "the start or end of tournament",
                                   store_list_tournament_dates, run_date};
    return due_run(txn, &DATES, txn->sure_at);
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
