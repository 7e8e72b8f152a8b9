#include "server/features/tournaments/overdue.h"

#include <stdlib.h>

#include "server/features/tournaments/rounds.h"
#include "server/features/tournaments/store/organisers.h"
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

/* Computers are left out, or enough of them would start it with nobody there. */
static bool half_are_present(const Txn *txn, const TournamentRecord *tournament) {
    Entrants entrants = store_load_entrants(txn->store, tournament->key);
    int expected = 0, present = 0;
    for (const Entrant *entrant = entrants.items; entrant < entrants.items + entrants.count;
         entrant++) {
        if (!entrant_can_play(entrant) || entrant->person.computer_level)
            continue;
        expected++;
        present += online_has(txn->site->online, entrant->person.key, ONLINE_LONGEST_GAP_MS);
    }
    free(entrants.items);
    return 2 * present >= expected;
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
    if (tournament.status == TOURNAMENT_OPEN)
        tournament_start_or_cancel(txn, &tournament);
    else
        rounds_begin_next(txn, &tournament);
    return false;
}
