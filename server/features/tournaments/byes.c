#include "server/features/tournaments/byes.h"

#include <stdlib.h>

#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/tournaments.h"

enum {
    ROUNDS_FOR_AN_OWN_BYE = 3,
    MOST_BYES = 2048, /* in one tournament, which shows them all */
};

int byes_most_own(const TournamentRecord *tournament) {
    if (!format_of(tournament)->takes_half_byes || tournament->rounds < 2)
        return 0;
    return (tournament->rounds + ROUNDS_FOR_AN_OWN_BYE - 1) / ROUNDS_FOR_AN_OWN_BYE;
}

static bool require_possible(Txn *txn, const TournamentRecord *tournament, int round) {
    if (!format_of(tournament)->takes_half_byes)
        return problem_field(txn->problem, "round", "Only a Swiss has half-point byes.");
    return round < tournament->rounds ||
           problem_field(txn->problem, "round",
                         "A bye must be in a round before the last, which is round %d.",
                         tournament->rounds);
}

/* A round that is being paired in the background has read its requests, or is about to. */
static bool require_unpaired(Txn *txn, const TournamentRecord *tournament, int round) {
    int last_fixed = tournament->round + tournament_is_being_paired(txn->store, tournament);
    return tournament_require_not_over(tournament, txn->problem) &&
           (round > last_fixed ||
            problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                        "Round %d is paired already, so its byes are fixed.", round));
}

static bool require_entered(Txn *txn, const TournamentRecord *tournament, const Person *person) {
    Entrant entrant;
    bool is_known = store_find_entrant(txn->store, tournament->key, person->key, &entrant);
    if (is_known && entrant.disqualified)
        return problem_set(txn->problem, PROBLEM_DISQUALIFIED,
                           "%s was disqualified from this tournament.", person->name);
    return (is_known && !entrant.withdrawn) ||
           problem_set(txn->problem, PROBLEM_NOT_A_PLAYER,
                       "%s has not entered this tournament, or has withdrawn.", person->name);
}

static bool require_room(Txn *txn, const TournamentRecord *tournament, const Bye *bye) {
    int most_own = byes_most_own(tournament);
    if (bye->is_own &&
        store_count_own_byes(txn->store, tournament->key, bye->person.key) >= most_own)
        problem_set(txn->problem, PROBLEM_FORBIDDEN,
                    "You may ask for a bye in %d of these %d rounds. For another, ask the "
                    "organiser, %s.",
                    most_own, tournament->rounds, tournament->organiser.name);
    else if (store_count_byes(txn->store, tournament->key) >= MOST_BYES)
        problem_set(txn->problem, PROBLEM_FORBIDDEN,
                    "This tournament has %d half-point byes, which is the most.", MOST_BYES);
    else
        return true;
    return problem_name_rule(txn->problem, "too_many_byes");
}

void byes_ask(Txn *txn, const TournamentRecord *tournament, const Bye *bye) {
    bool is_repeat = store_has_bye(txn->store, tournament->key, bye->round, bye->person.key);
    if ((is_repeat && bye->round <= tournament->round) ||
        !tournament_require_not_over(tournament, txn->problem) ||
        !require_possible(txn, tournament, bye->round) ||
        !require_entered(txn, tournament, &bye->person) || is_repeat ||
        !require_unpaired(txn, tournament, bye->round) || !require_room(txn, tournament, bye))
        return;
    store_add_bye(txn->store, tournament->key, bye);
    store_touch_tournament(txn->store, tournament->key);
}

void byes_take_back(Txn *txn, const TournamentRecord *tournament, const Bye *bye) {
    PlayerKey player = bye->person.key;
    if (!require_possible(txn, tournament, bye->round) ||
        !store_has_bye(txn->store, tournament->key, bye->round, player) ||
        !require_unpaired(txn, tournament, bye->round))
        return;
    store_remove_byes(txn->store, tournament->key, bye->round, &(PlayerKeys){&player, 1});
    store_touch_tournament(txn->store, tournament->key);
}

void byes_follow_settings(Txn *txn, const TournamentRecord *tournament) {
    int last_round = format_of(tournament)->takes_half_byes ? tournament->rounds - 1 : 0;
    store_trim_byes(txn->store, tournament->key, last_round, byes_most_own(tournament));
}

static Byes load_round(Store *store, const TournamentRecord *tournament, int round) {
    return format_of(tournament)->takes_half_byes
               ? store_load_byes(store, tournament->key, (Rounds){round, round})
               : (Byes){0};
}

bool *byes_load_for_next_round(Store *store, const Crosstable *crosstable) {
    int count = crosstable->entrants.count;
    bool *has_asked = memory_new((size_t)count);
    Byes byes = load_round(store, &crosstable->record, crosstable->record.round + 1);
    for (const Bye *bye = byes.items; bye < byes.items + byes.count; bye++)
        if (bye->seed >= 0 && bye->seed < count)
            has_asked[bye->seed] = true;
    free(byes.items);
    return has_asked;
}

static bool was_given(const Bye *bye, const Pairings *round) {
    for (int i = 0; i < round->count; i++)
        if (round->items[i].is_half_bye && round->items[i].entrants[0] == bye->seed)
            return true;
    return false;
}

void byes_follow_pairing(Txn *txn, const TournamentRecord *tournament, const Pairings *round) {
    Byes byes = load_round(txn->store, tournament, tournament->round);
    PlayerKeys lapsed = {0};
    for (int i = 0; i < byes.count; i++)
        if (!was_given(&byes.items[i], round))
            *LIST_ADD(&lapsed) = byes.items[i].person.key;
    if (lapsed.count)
        store_remove_byes(txn->store, tournament->key, tournament->round, &lapsed);
    free(lapsed.items);
    free(byes.items);
}

bool bye_stands(const TournamentRecord *tournament, const Bye *bye) {
    return bye->round <= tournament->round ||
           (tournament->status <= TOURNAMENT_RUNNING && !bye->is_withdrawn);
}
