/* Entering and running a tournament. Each of these does one thing to the tournament that the path
 * names, and the answer shows it. */
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/own_games.h"
#include "server/features/tournaments/routes/moderating.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/calls/limits.h"
#include "server/site/players/accounts.h"

static bool require_own_player(Call *call, const char *field) {
    return call->caller ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "The admin token is no player's, and so cannot be an entrant. Send \"%s\".",
                       field);
}

static void enter_named(Call *call, Txn *txn, const TournamentRecord *tournament) {
    PlayerRecord player;
    if (!account_find_named(txn->store, field_text(call->body, "player"), "player", &player,
                            txn->problem))
        return;
    if (player.person.key == call_player(call) && !tournament_is_run_by(call, tournament)) {
        tournament_enter(txn, tournament, &player.person, false);
        return;
    }
    if (!tournament_require_run_by(call, tournament))
        return;
    bool may_enter = entries_may_enter(txn->store, tournament, tournament_actor(call), &player);
    if (store_is_disqualified(txn->store, tournament->key, player.person.key) &&
        (!may_enter || !entries_require_open(tournament, txn->now_at, &(Problem){0}))) {
        tournament_reinstate(txn, tournament, &player.person);
        return;
    }
    /* It does not say which, since a block is not told. */
    if (!may_enter) {
        problem_set(txn->problem, PROBLEM_FORBIDDEN,
                    "You may enter only the accounts that your own rosters made, and none that has "
                    "chosen to stay away or is suspended. Ask %s to join.",
                    player.person.name);
        return;
    }
    tournament_enter(txn, tournament, &player.person, true);
    if (!txn->problem->code)
        store_copy_roster_entry(txn->store, tournament, call_player(call), player.person.key);
}

static void join(Call *call, Txn *txn, TournamentRecord *tournament) {
    int level = (int)field_integer(call->body, "computer", 0);
    PlayerRecord player;
    if (level && field_given(call->body, "player")) {
        problem_field(txn->problem, "player", "Send either \"computer\" or \"player\".");
    } else if (field_given(call->body, "player")) {
        enter_named(call, txn, tournament);
    } else if (level) {
        if (tournament_require_run_by(call, tournament) &&
            account_find_computer(txn, level, &player))
            tournament_enter(txn, tournament, &player.person, true);
    } else if (require_own_player(call, "computer") &&
               account_load_caller(txn->store, call_player(call), &player, &call->problem)) {
        tournament_enter(txn, tournament, &player.person, false);
    }
}

void tournaments_write_join(Call *call, Txn *txn) {
    tournament_do(call, txn, "enter", join);
}

/* Somebody who has left the site can still be ruled on, by their `deleted-` name. */
static bool find_ruled_on(Call *call, Txn *txn, const TournamentRecord *tournament,
                          PlayerRecord *player) {
    const char *name = field_text(call->body, "player");
    return tournament_require_run_by(call, tournament) &&
           ((name && account_find(txn->store, name, player, &(Problem){0})) ||
            problem_field(txn->problem, "player", "\"player\" must name the entrant."));
}

static void disqualify(Call *call, Txn *txn, TournamentRecord *tournament) {
    PlayerRecord player = {0};
    if (find_ruled_on(call, txn, tournament, &player) &&
        own_games_allow_ruling(txn, tournament->key, call_player(call), player.person.key))
        tournament_disqualify(txn, tournament, &player.person);
}

static void reinstate(Call *call, Txn *txn, TournamentRecord *tournament) {
    PlayerRecord player;
    if (find_ruled_on(call, txn, tournament, &player))
        tournament_reinstate(txn, tournament, &player.person);
}

void tournaments_write_reinstate(Call *call, Txn *txn) {
    tournament_do(call, txn, "reinstate", reinstate);
}

static void withdraw(Call *call, Txn *txn, TournamentRecord *tournament) {
    const char *name = field_text(call->body, "player");
    PlayerRecord player = {call->caller ? call->caller->person : (Person){0}};
    if (name ? !account_find_named(txn->store, name, "player", &player, &call->problem)
             : !require_own_player(call, "player"))
        return;
    if (player.person.key == call_player(call))
        tournament_withdraw(txn, tournament, &player.person, WITHDRAWN_BY_OWN_WILL);
    else if (tournament_require_run_by(call, tournament) &&
             own_games_allow_ruling(txn, tournament->key, call_player(call), player.person.key))
        tournament_withdraw(txn, tournament, &player.person, WITHDRAWN_BY_OTHERS);
}

bool tournaments_check_withdraw(Call *call) {
    bool is_ruling = field_bool(call->body, "disqualify", false);
    return limits_spend(call, is_ruling ? &RATE_RULINGS : &RATE_TOURNAMENT_CHANGES, NULL, 1);
}

void tournaments_write_withdraw(Call *call, Txn *txn) {
    if (field_bool(call->body, "disqualify", false))
        tournament_do(call, txn, "disqualify", disqualify);
    else
        tournament_do(call, txn, "withdraw", withdraw);
}

static void start(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (tournament_require_run_by(call, tournament))
        tournament_start(txn, tournament);
}

void tournaments_write_start(Call *call, Txn *txn) {
    tournament_do(call, txn, "start", start);
}

static void cancel(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (tournament_require_run_by(call, tournament) &&
        own_games_allow_ruling(txn, tournament->key, call_player(call), ANY_OPPONENT))
        tournament_cancel(txn, tournament, call->is_admin ? CANCEL_BY_ADMIN : CANCEL_BY_ORGANISER,
                          tournament_actor(call));
}

void tournaments_write_cancel(Call *call, Txn *txn) {
    tournament_do(call, txn, "cancel", cancel);
}

static void pause_it(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (tournament_require_run_by(call, tournament))
        tournament_pause(txn, tournament, true);
}

void tournaments_write_pause(Call *call, Txn *txn) {
    tournament_do(call, txn, "pause", pause_it);
}

static void resume(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (tournament_require_run_by(call, tournament))
        tournament_pause(txn, tournament, false);
}

void tournaments_write_resume(Call *call, Txn *txn) {
    tournament_do(call, txn, "resume", resume);
}
