#include "server/features/tournaments/overdue.h"

#include <limits.h>
#include <stdlib.h>

#include "server/features/tournaments/games.h"
#include "server/features/tournaments/queue.h"
#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/queue.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournaments.h"

/* Nothing tells it that somebody has come. Even the slow looks miss nobody, since a player counts
 * as present for longer than that. */
enum { EAGER_LOOK_MS = 1000, EAGER_FOR_MS = 600000, IDLE_LOOK_MS = ONLINE_LONGEST_GAP_MS / 3 };
/* Without an organiser to send it on, it would wait for ever for entrants who never return. */
enum { LONGEST_WAIT_WITHOUT_ORGANISER_MS = 24 * 3600 * 1000 };

void overdue_hold_all(Txn *txn) {
    for (int format = 0; format < TOURNAMENT_FORMAT_COUNT; format++)
        if (TOURNAMENT_FORMATS[format]->pace->pairs_the_absent)
            store_hold_overdue_tournaments(txn->store, (TournamentFormat)format, txn->now_at);
    txn->agenda.work_ms = 0; /* work has been stored behind the writer's back */
}

typedef struct {
    int expected, present;
} Attendance;

/* Computers are left out, or enough of them would start it with nobody there. */
static void count(const Txn *txn, Attendance *attendance, PlayerKey player, int computer_level) {
    if (computer_level)
        return;
    attendance->expected++;
    attendance->present += online_has(txn->site->online, player, ONLINE_LONGEST_GAP_MS);
}

static Attendance count_entrants(const Txn *txn, int64_t tournament) {
    Attendance attendance = {0};
    Entrants entrants = store_load_entrants(txn->store, tournament);
    for (const Entrant *entrant = entrants.items; entrant < entrants.items + entrants.count;
         entrant++)
        if (entrant_can_play(entrant))
            count(txn, &attendance, entrant->person.key, entrant->person.computer_level);
    free(entrants.items);
    return attendance;
}

static Attendance count_those_waiting(const Txn *txn, int64_t tournament) {
    Attendance attendance = {0};
    WaitingGames games = store_load_waiting_games(txn->store, tournament, INT_MAX);
    for (const WaitingGame *game = games.items; game < games.items + games.count; game++)
        for (Side side = SIDE_X; side <= SIDE_O; side++)
            count(txn, &attendance, game->players[side], game->computer_levels[side]);
    free(games.items);
    return attendance;
}

static bool is_within_a_round(const TournamentRecord *tournament) {
    return !tournament_next_step_at(tournament);
}

/* Within a round, only those who have a game to lose count, once all such games are in the queue.
 */
static bool half_are_present(const Txn *txn, const TournamentRecord *tournament) {
    bool is_within = is_within_a_round(tournament);
    if (is_within && games_are_owed(txn->store, tournament->key, NEED_NEXT_GAME))
        return false;
    Attendance attendance = is_within ? count_those_waiting(txn, tournament->key)
                                      : count_entrants(txn, tournament->key);
    return 2 * attendance.present >= attendance.expected;
}

/* With fewer than two, nobody can be forfeited, and it is only cancelled or finished. */
static bool may_go_on(const Txn *txn, const TournamentRecord *tournament, int64_t waited_ms) {
    return tournament_next_step_at(tournament) <= txn->sure_at &&
           (store_count_entrants(txn->store, tournament->key, false) < 2 ||
            half_are_present(txn, tournament) ||
            (waited_ms >= LONGEST_WAIT_WITHOUT_ORGANISER_MS &&
             store_organisers_standing(txn->store, tournament) >= STANDING_LOCKED_OUT));
}

bool overdue_look(Txn *txn, Work *work) {
    TournamentRecord tournament;
    if (!store_load_tournament(txn->store, work->subject, &tournament) || !tournament.overdue)
        return false;
    if (tournament_next_step_at(&tournament) > txn->now_at) {
        tournament_save(txn, &tournament); /* the date was wrong, so this sets its timer again */
        return false;
    }
    if (!work->cursor)
        work->cursor = txn->now_ms;
    int64_t waited_ms = txn->now_ms - work->cursor;
    if (!may_go_on(txn, &tournament, waited_ms)) {
        work->due_ms += waited_ms < EAGER_FOR_MS ? EAGER_LOOK_MS : IDLE_LOOK_MS;
        return true;
    }
    if (tournament.status == TOURNAMENT_OPEN) {
        tournament_start_or_cancel(txn, &tournament);
    } else if (is_within_a_round(&tournament)) {
        tournament.overdue = false;
        tournament_save(txn, &tournament);
        queue_wake(txn, &tournament);
    } else {
        rounds_begin_next(txn, &tournament);
    }
    return false;
}
