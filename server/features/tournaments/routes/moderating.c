#include "server/features/tournaments/routes/moderating.h"

#include <stdio.h>

#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/titles.h"
#include "server/site/calls/moderating.h"
#include "server/site/players/accounts.h"

/* A moderator may organise it too, even unasked. They then act as an organiser, unless the request
 * is one that only a moderator would send. */
static bool acts_as_moderator(const Call *call, const TournamentRecord *tournament, bool renames) {
    return call->moderates &&
           (!tournament_has_organiser(tournament, call_player(call)) ||
            field_given(call->body, "hidden") || field_given(call->body, "reason") ||
            (renames && tournament->status > TOURNAMENT_RUNNING));
}

static bool allows_organiser(Call *call, const TournamentRecord *tournament, bool renames) {
    if (field_given(call->body, "hidden"))
        return problem_set(&call->problem, PROBLEM_FORBIDDEN,
                           "Only a moderator may hide a tournament, or show it again.");
    return !renames || !tournament->name_locked ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "A moderator has named this tournament, so only a moderator may rename it.");
}

/* One who is among its organisers cannot undo what another moderator has done. */
static bool allows_moderator(Call *call, Store *store, const TournamentRecord *tournament,
                             const TitleChange *change) {
    if (!change->renames && !change->toggles_hidden)
        return true;
    bool undoes = (change->renames && tournament->name_locked) ||
                  (change->toggles_hidden && tournament->hidden);
    if (!undoes || !tournament_has_organiser(tournament, call_player(call)))
        return moderating_may_act_on(call, store, tournament->organiser.key);
    problem_set(&call->problem, PROBLEM_FORBIDDEN,
                "You are one of this tournament's organisers, so leave that to the admin.");
    return problem_name_rule(&call->problem, "admin_only");
}

bool title_change_read(Call *call, Store *store, const TournamentRecord *tournament,
                       TitleChange *change) {
    const char *name = field_text(call->body, "name");
    memcpy(change->old_name, tournament->name, sizeof change->old_name);
    change->renames = name && strcmp(name, tournament->name) != 0;
    change->toggles_hidden =
        field_bool(call->body, "hidden", tournament->hidden) != tournament->hidden;
    change->is_by_moderator = acts_as_moderator(call, tournament, change->renames);
    return change->is_by_moderator ? allows_moderator(call, store, tournament, change)
                                   : allows_organiser(call, tournament, change->renames);
}

void title_change_save(Call *call, Txn *txn, int64_t key, const TitleChange *change) {
    TournamentRecord tournament;
    if (!(change->renames || change->toggles_hidden) ||
        !store_load_tournament(txn->store, key, &tournament))
        return;
    if (change->renames) {
        snprintf(tournament.name, sizeof tournament.name, "%s", field_text(call->body, "name"));
        tournament.name_locked |= change->is_by_moderator;
    }
    tournament.hidden ^= change->toggles_hidden;
    tournament_save_title(txn, &tournament, change->renames ? call_player(call) : 0);
    PlayerKey creator = tournament.organiser.key;
    if (change->renames && change->is_by_moderator)
        moderating_log(call, txn,
                       (Act){"rename_tournament", creator, .tournament_id = tournament.id,
                             .detail = change->old_name});
    if (change->toggles_hidden)
        moderating_log(call, txn,
                       (Act){tournament.hidden ? "hide_tournament" : "show_tournament", creator,
                             .tournament_id = tournament.id});
}

/* It concerns the entrant whom the request names, or else the tournament's creator. */
void tournament_log_running(Call *call, Txn *txn, const TournamentRecord *tournament,
                            const char *verb, const char *match_id) {
    if (!call->is_admin)
        return;
    const char *name = field_text(call->body, "player");
    PlayerRecord named;
    bool names_player = name && account_find(txn->store, name, &named, &(Problem){0});
    /* A correction's note is left to its match, so that erasing it there leaves no copy. */
    moderating_log(call, txn,
                   (Act){"run_tournament",
                         names_player ? named.person.key : tournament->organiser.key, match_id,
                         tournament->id, .detail = verb});
}

/* Every change to a tournament raises its version, and a repeat does not. */
void tournament_do(Call *call, Txn *txn, const char *verb, TournamentDeed deed) {
    TournamentRecord tournament;
    if (!tournament_find_named(call, txn->store, &tournament))
        return;
    int64_t key = tournament.key, version = tournament.version;
    deed(call, txn, &tournament);
    if (call->is_admin && !txn->problem->code &&
        store_load_tournament(txn->store, key, &tournament) && tournament.version != version)
        tournament_log_running(call, txn, &tournament, verb, NULL);
}
