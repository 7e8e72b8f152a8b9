/* Tournaments: round robins, Swisses, knockouts and ladders, with their entrants, rounds and games.
 *
 * The rules library (rules/tournament.h) knows who meets whom and how entrants rank. This folder
 * stores what has happened, and makes the next thing happen. An organiser only has to start an
 * event. From then on results, timers and due work drive it, and all three are stored, so it
 * carries on after a restart.
 *
 * A round is a set of pairings, and a pairing is two entrants who play one or more games. A round
 * may have 512 of them, which is too many games to make in one transaction. So each pairing stores
 * what it needs next, which is a game or an ending, and due work meets those needs a few at a time.
 * The games are ordinary matches. When one ends, its result is added to its pairing in the same
 * transaction. That gives the pairing its next need, or closes it; and the last pairing to close
 * sets the timer for the next round. Under `games_at_once`, or in a hosted event, a game may have
 * to wait in a queue before it is made (queue.h).
 *
 * Standings are not stored. They are worked out from the pairings' totals whenever they are shown,
 * which is why a correction only has to change one pairing. Every change raises the tournament's
 * `version`, and what is shown is made once for each version and shared by all who ask.
 *
 * Nobody is in an event against their will (entries.c), and no event waits for an organiser who has
 * gone (tournaments.c). Whom an event concerns is asked in one place, store/parts.h.
 *
 * Whatever differs between formats is in a table, formats/format.h. The ladder differs most: it has
 * no planned rounds, and keeps a rating for each entrant.
 *
 * Each file uses only those listed after it. The one way back up is through a format's table,
 * whose type (formats/format.h) any of them may use.
 *
 *   openapi.json       the routes and their fields
 *   routes/            requests, an organiser's rulings, and the streams that follow a tournament
 *   audit.c            `morpion verify`: adds up the pairings again from the matches
 *   formats/           one table for each format
 *   overdue.c          holds back what fell due in an outage, until its entrants are back
 *   tournaments.c      making, starting and pausing; the dates of the start and the end
 *   qualifying*.c      chooses the best of earlier tournaments for a new one, and enters them
 *   hosted_games.c     how hosts begin the games of a hosted event
 *   entries.c          entering, withdrawing, disqualifying and reinstating
 *   *_view.c           a tournament, its rounds and its standings, as JSON and CSV
 *   corrections.c      gives a finished game another result, and counts its pairing again
 *   games.c            makes and ends the games that pairings need, and counts their results
 *   queue.c            when a game must wait, and when it may begin
 *   openings.c         the moves with which those games begin
 *   unplayed.c         the limit on games that nobody plays
 *   rounds.c           pairs each round, on the writer or as a background job
 *   byes.c             the rounds that entrants ask to sit out
 *   titles.c           its name, and whether a moderator has hidden it
 *   status.c           saving, finishing and cancelling
 *   store/             the records, their columns (tables.c), and all SQL
 */
#include <sys/param.h>

#include "server/features/tournaments/audit.h"
#include "server/features/tournaments/carrying.h"
#include "server/features/tournaments/formats/ladder_absence.h"
#include "server/features/tournaments/formats/ladder_pairing.h"
#include "server/features/tournaments/formats/ladder_records.h"
#include "server/features/tournaments/games.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/overdue.h"
#include "server/features/tournaments/qualifying.h"
#include "server/features/tournaments/qualifying_entry.h"
#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/store/tables.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/commit/due.h"
#include "server/site/feature.h"

static int64_t run_dates(Txn *txn) {
    int64_t date_at = tournament_run_dates(txn);
    int64_t round_at = rounds_run_due(txn);
    return MIN(date_at, round_at);
}

static bool is_removing(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_LEAVING_TOURNAMENTS, player, &(Work){0}) ||
           store_owes_endings(store, player);
}

static void leave_if_gone(Txn *txn, const Event *event) {
    if (tournament_player_has_gone(txn->store, event->player))
        due_save_work(txn, &(Work){WORK_LEAVING_TOURNAMENTS, event->player, .due_ms = txn->now_ms});
}

/* The block may have taken the last co-organiser from the events of one who has gone. */
static void follow_block(Txn *txn, const Event *event) {
    leave_if_gone(txn, &(Event){.player = event->other});
}

/* After a removal, a suspension, or the end of one. An organiser's waiting events ask again. */
static void follow_player(Txn *txn, const Event *event) {
    store_wake_waiting_games(txn->store, event->player);
    txn->agenda.work_ms = 0; /* work has been changed behind the writer's back */
    leave_if_gone(txn, event);
}

/* The table goes on counting the game (db/outcome.h), but the rounds say that it is annulled. */
static void show_annulment(Txn *txn, const Event *event) {
    if (event->is_annulment && event->match->record.tournament)
        store_touch_tournament(txn->store, event->match->record.tournament);
}

static void count_result(Txn *txn, const Event *event) {
    games_count_result(txn, &event->match->record);
    qualifying_note_game(txn, &event->match->record);
}

static void hold_overdue(Txn *txn, const Event *event) {
    (void)event;
    overdue_hold_all(txn);
}

/* What was shown of a version in the undone time must not be taken for a later one of the same
 * number. No tournament changes once a microsecond, so the date in those is above all of them. */
static void follow_restore(Txn *txn, const Event *event) {
    store_raise_tournament_versions(txn->store, txn->now_at * 1000);
    hold_overdue(txn, event);
}

const Feature TOURNAMENTS_FEATURE = {
    "tournaments",
    .routes = TOURNAMENTS_ROUTES,
    .schema = &TOURNAMENTS_SCHEMA,
    .work = {{WORK_PAIRING, "the pairing of tournament", rounds_pair_again,
              "one for a round; the thread takes the organisers in turn"},
             {WORK_GAMES, "the making of games in tournament", games_make,
              "games that end unplayed count against the organiser's allowance"},
             {WORK_LEAVING_TOURNAMENTS, "the tournaments of departed player", tournaments_leave,
              "one for an account that has gone, which a block of it begins again"},
             {WORK_GUESTS, "the list of guests of tournament", tournament_store_guests,
              "one for a tournament, within its organiser's rate of changes"},
             {WORK_QUALIFIERS, "the entering of qualifiers in tournament", qualifying_enter_some,
              "once for a tournament, within its organiser's rate of new ones"},
             {WORK_LADDER, "the pairing of ladder", ladder_look,
              "an organiser has a limited number of ladders, and idle ones look less often"},
             {WORK_OVERDUE, "the wait for the entrants of tournament", overdue_look,
              "only an outage causes it, and it looks less often as it waits"},
             {WORK_RECOUNT, "the recount of ladder", ladder_recount,
              "one for a ladder, within its organiser's rate of rulings; the thread takes the "
              "organisers in turn, for a part each"}},
    .audit = tournaments_audit,
    .run_dates = run_dates,
    .is_removing = is_removing,
    .decide_ending = games_decide_ending,
    .do_chores = ladder_share_returns,
    .carry_over = tournaments_carry_over,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,         [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,       [EVENT_TOKEN_ENDED] = leave_if_gone,
            [EVENT_PLAYER_SUSPENDED] = follow_player, [EVENT_PLAYER_REMOVED] = follow_player,
            [EVENT_PLAYER_BLOCKED] = follow_block,    [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,           [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,           [EVENT_MATCH_ENDED] = count_result,
            [EVENT_MATCH_REVISED] = show_annulment,   [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,     [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,        [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,       [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,          [EVENT_SITE_RETURNED] = hold_overdue,
            [EVENT_SITE_RESTORED] = follow_restore,
        },
};
