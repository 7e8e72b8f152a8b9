#include "server/features/submissions/routes/finding.h"

#include "api/wording.h"
#include "db/players.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/players/accounts.h"

bool finding_may_see(Call *call, Store *store, int64_t tournament, PlayerKey owner) {
    TournamentRecord record;
    return owner == call_player(call) || (store_load_tournament(store, tournament, &record) &&
                                          tournament_is_run_by(call, &record));
}

bool finding_program(Call *call, Store *store, ProgramRecord *program) {
    return (store_find_program(store, call->parameters[0], program) &&
            program->status != PROGRAM_ARRIVING &&
            finding_may_see(call, store, program->tournament, program->player.key)) ||
           problem_set(&call->problem, PROBLEM_NOT_FOUND,
                       "There is no program with the id %s that is yours, or is in a tournament "
                       "that you organise.",
                       wording_quote(call->parameters[0]).text);
}

/* Those who withdraw before the start are no entrants after it, but their programs stay theirs. */
static bool has_entered(Store *store, int64_t tournament, PlayerKey player) {
    return store_find_entrant(store, tournament, player, &(Entrant){0}) ||
           store_has_programs(store, tournament, player);
}

/* The id goes first, since anybody can take another's id for their name. */
static bool find_player(Store *store, const char *named, PlayerRecord *player) {
    return store_find_player_by_id(store, named, player) ||
           account_find(store, named, player, &(Problem){0});
}

bool finding_whose(Call *call, Store *store, const char *named, TournamentRecord *tournament,
                   PlayerRecord *player) {
    *player = (PlayerRecord){0};
    if (!tournament_find_named(call, store, tournament))
        return false;
    if (tournament_is_run_by(call, tournament))
        return !named || find_player(store, named, player) ||
               problem_field(&call->problem, "player", "No player has the name or the id %s.",
                             wording_quote(named).text);
    PlayerKey me = call_player(call);
    if (!has_entered(store, tournament->key, me))
        return problem_set(&call->problem, PROBLEM_NOT_FOUND,
                           "This tournament's programs are for its entrants and organisers, and "
                           "you are neither. Join it first.");
    bool is_found =
        named ? find_player(store, named, player) : store_load_player(store, me, player);
    return (is_found && player->person.key == me) ||
           problem_set(&call->problem, PROBLEM_NOT_FOUND,
                       "Only organisers have anything to do with another entrant's programs. Leave "
                       "out \"player\".");
}
