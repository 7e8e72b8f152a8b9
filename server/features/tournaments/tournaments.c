#include "server/features/tournaments/tournaments.h"

#include <sys/param.h>

#include "db/gate.h"
#include "db/players.h"
#include "server/base/secrets.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/qualifying_entry.h"
#include "server/features/tournaments/queue.h"
#include "server/features/tournaments/store/named_players.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/unplayed.h"
#include "server/site/commit/due.h"
#include "server/site/players/accounts.h"

/* Two full lists. Otherwise one tournament could be used to call on everybody on the site. */
enum { MOST_TOLD_GUESTS = 4096 };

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

/* Nobody hears twice of one tournament, however often they are taken off its list and put back. */
static void tell_new_guests(Txn *txn, const TournamentRecord *tournament,
                            const MovedGuests *moved) {
    int room = MOST_TOLD_GUESTS - store_count_told_guests(txn->store, tournament->key);
    for (int i = 0; i < moved->count && room > 0; i++) {
        PlayerKey guest = moved->players[i];
        if (!store_guest_is_untold(txn->store, tournament->key, guest))
            continue;
        room--;
        store_note_guest_told(txn->store, tournament->key, guest);
        features_tell(txn, (Event){EVENT_TOURNAMENT_INVITED, guest, .tournament = tournament});
    }
}

bool tournament_store_guests(Txn *txn, Work *work) {
    MovedGuests moved;
    TournamentRecord tournament;
    bool more_are_left = store_move_guests(txn->store, work->subject, &work->cursor, &moved);
    if (moved.count && store_load_tournament(txn->store, work->subject, &tournament) &&
        entries_require_open(&tournament, txn->now_at, &(Problem){0}))
        tell_new_guests(txn, &tournament, &moved);
    return more_are_left;
}

static bool require_ready(Txn *txn, const TournamentRecord *tournament, int entrant_count) {
    if (tournament->status == TOURNAMENT_RUNNING)
        return problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                           "This tournament has started. Its later rounds start by themselves.");
    if (tournament->status == TOURNAMENT_OPEN && store_has_awaited(txn->store, tournament->key))
        return problem_set(txn->problem, PROBLEM_OVERLOADED,
                           "The entrants of \"from\" are still being entered. Try again shortly.");
    return entries_require_open(tournament, txn->now_at, txn->problem) &&
           (entrant_count >= 2 || format_of(tournament)->starts_without_entrants ||
            problem_set(txn->problem, PROBLEM_TOO_FEW_PLAYERS,
                        "A tournament needs two entrants, and this one has %d.", entrant_count));
}

void tournament_start(Txn *txn, TournamentRecord *tournament) {
    int count = store_count_entrants(txn->store, tournament->key, false);
    if (!require_ready(txn, tournament, store_count_able_entrants(txn->store, tournament->key)))
        return;
    store_seed_entrants(txn->store, tournament);
    tournament->status = TOURNAMENT_RUNNING;
    tournament->started_at = txn->now_at;
    tournament->starts_at = MIN(tournament->starts_at, txn->now_at);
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
    queue_wake(txn, tournament);
}

void tournament_follow_new_limit(Txn *txn, const TournamentRecord *tournament) {
    const Pace *pace = format_of(tournament)->pace;
    queue_wake(txn, tournament);
    if (pace->follow_new_limit)
        pace->follow_new_limit(txn, tournament);
}

void tournament_start_or_cancel(Txn *txn, TournamentRecord *tournament) {
    qualifying_enter_all(txn, tournament);
    tournament_start(txn, tournament);
    if (tournament->status != TOURNAMENT_OPEN)
        return;
    bool is_too_late = tournament->ends_at && txn->now_at >= tournament->ends_at;
    tournament_cancel(txn, tournament, is_too_late ? CANCEL_NEVER_STARTED : CANCEL_TOO_FEW_ENTRANTS,
                      TOURNAMENT_ADMIN);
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

bool tournament_player_has_gone(Store *store, PlayerKey player) {
    return store_standing(store, player) >= STANDING_LOCKED_OUT;
}

void tournament_check_organisers(Txn *txn, TournamentRecord *tournament) {
    PlayerStanding standing = store_organisers_standing(txn->store, tournament);
    if (tournament->status > TOURNAMENT_RUNNING || standing < STANDING_LOCKED_OUT)
        return;
    bool are_removed = standing == STANDING_REMOVED, cannot_go_on;
    if (tournament->status == TOURNAMENT_OPEN)
        cannot_go_on = are_removed || !tournament->starts_at;
    else
        cannot_go_on = are_removed && (tournament->hosted ||
                                       !store_has_human_entrant(txn->store, tournament->key) ||
                                       unplayed_ask_for_game(txn, tournament).is_abandoned);
    if (cannot_go_on)
        tournament_cancel(txn, tournament, CANCEL_NO_ORGANISER, tournament->organiser.key);
    else if (tournament->paused)
        tournament_pause(txn, tournament, false);
}

static void leave(Txn *txn, TournamentRecord *tournament, const PlayerRecord *player) {
    if (tournament->status > TOURNAMENT_RUNNING)
        return;
    if (player->deleted)
        tournament_withdraw(txn, tournament, &player->person, WITHDRAWN_BY_OTHERS);
    else if (player->suspended)
        queue_follow_suspension(txn, tournament, player->person.key);
    if (tournament_has_organiser(tournament, player->person.key))
        tournament_check_organisers(txn, tournament);
}

bool tournaments_leave(Txn *txn, Work *work) {
    PlayerRecord player;
    TournamentRecord tournament;
    if (!store_load_player(txn->store, work->subject, &player) ||
        !tournament_player_has_gone(txn->store, work->subject))
        return false;
    do {
        work->cursor = store_next_tournament_of(txn->store, work->subject, work->cursor);
        if (work->cursor && store_load_tournament(txn->store, work->cursor, &tournament))
            leave(txn, &tournament, &player);
    } while (work->cursor && txn_has_room(txn));
    return work->cursor;
}

void tournament_follow_new_organisers(Txn *txn, int64_t key) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, key, &tournament))
        return;
    if (tournament.status > TOURNAMENT_RUNNING)
        features_tell(txn, (Event){EVENT_TOURNAMENT_REVISED, .tournament = &tournament});
    else
        tournament_check_organisers(txn, &tournament);
}
