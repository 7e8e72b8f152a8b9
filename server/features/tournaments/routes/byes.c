/* Asking for a half-point bye, and taking it back. */
#include "server/features/tournaments/byes.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/routes/moderating.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/players/accounts.h"

static bool find_person(Call *call, Txn *txn, const TournamentRecord *tournament, Person *person) {
    const char *name = field_text(call->body, "player");
    PlayerRecord player = {call->caller ? call->caller->person : (Person){0}};
    if (!name && !call->caller)
        return problem_set(txn->problem, PROBLEM_FORBIDDEN,
                           "The admin token is no player's, and so has no bye. Send \"player\".");
    if (name && !account_find_named(txn->store, name, "player", &player, txn->problem))
        return false;
    *person = player.person;
    return person->key == call_player(call) || tournament_require_run_by(call, tournament);
}

static void change_bye(Call *call, Txn *txn, TournamentRecord *tournament) {
    Bye bye = {(int)field_integer(call->body, "round", 0)};
    if (!find_person(call, txn, tournament, &bye.person))
        return;
    bye.is_own = !tournament_is_run_by(call, tournament);
    if (field_bool(call->body, "cancel", false))
        byes_take_back(txn, tournament, &bye);
    else
        byes_ask(txn, tournament, &bye);
}

void tournaments_write_bye(Call *call, Txn *txn) {
    tournament_do(call, txn, "bye", change_bye);
}
