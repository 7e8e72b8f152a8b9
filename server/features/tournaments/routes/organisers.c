#include "server/features/tournaments/routes/organisers.h"

#include <stdlib.h>

#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/organisers.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/feature.h"
#include "server/site/players/accounts.h"

static bool is_named(const NamedOrganisers *named, PlayerKey player) {
    for (int i = 0; i < named->count; i++)
        if (named->players[i] == player)
            return true;
    return false;
}

static NamedOrganisers load_named(Store *store, const TournamentRecord *tournament) {
    NamedOrganisers named = {0};
    Entrants people = tournament ? store_load_co_organisers(store, tournament->key) : (Entrants){0};
    for (; named.count < people.count && named.count < MAX_CO_ORGANISERS; named.count++)
        named.players[named.count] = people.items[named.count].person.key;
    free(people.items);
    return named;
}

static bool find_player(Call *call, Store *store, const char *name, Person *person) {
    PlayerRecord player;
    if (!account_find_named(store, name, "organisers", &player, &call->problem))
        return false;
    *person = player.person;
    return !person->computer_level ||
           problem_field(&call->problem, "organisers", "The computer cannot organise.");
}

static bool refuse_change(Call *call, const TournamentRecord *tournament) {
    return problem_set(&call->problem, PROBLEM_NOT_THE_ORGANISER,
                       "Only %s, who made this tournament, may change its \"organisers\". To leave "
                       "them, send POST …/step-down.",
                       tournament->organiser.name);
}

bool organisers_read(Call *call, Store *store, const TournamentRecord *tournament,
                     NamedOrganisers *named) {
    *named = (NamedOrganisers){0};
    if (!field_given(call->body, "organisers"))
        return true;
    PlayerKey creator = tournament ? tournament->organiser.key : call_player(call);
    bool may_change = call->is_admin || creator == call_player(call);
    NamedOrganisers before = load_named(store, tournament);
    for (size_t i = 0; i < field_list_size(call->body, "organisers"); i++) {
        Person person;
        if (!find_player(call, store, field_list_item(call->body, "organisers", i), &person))
            return false;
        if (person.key == creator || is_named(named, person.key))
            continue;
        bool is_new = !is_named(&before, person.key);
        if (is_new && may_change && tournament && tournament->hidden && !call->is_admin)
            return problem_set(
                &call->problem, PROBLEM_FORBIDDEN,
                "A moderator has hidden this tournament, so it takes no new \"organisers\".");
        if (is_new && may_change && !account_may_reach(store, creator, &person, &call->problem))
            return false;
        named->is_a_change |= is_new;
        named->players[named->count++] = person.key;
    }
    named->is_a_change |= named->count != before.count;
    return may_change || !named->is_a_change || refuse_change(call, tournament);
}

void organisers_save(Txn *txn, int64_t tournament, const NamedOrganisers *named) {
    if (!named->is_a_change)
        return;
    store_replace_co_organisers(txn->store, tournament, named->players, named->count);
    tournament_follow_new_organisers(txn, tournament);
}

void tournaments_write_step_down(Call *call, Txn *txn) {
    TournamentRecord tournament;
    if (!tournament_find_named(call, txn->store, &tournament))
        return;
    if (tournament.organiser.key == call_player(call))
        problem_set(txn->problem, PROBLEM_FORBIDDEN,
                    "You made this tournament, so you stay its organiser. You may name others in "
                    "\"organisers\", or cancel it.");
    else if (store_remove_co_organiser(txn->store, tournament.key, call_player(call)))
        tournament_follow_new_organisers(txn, tournament.key);
}
