#include "server/features/tournaments/entries.h"

#include <stdlib.h>

#include "server/features/tournaments/formats/format.h"
#include "server/features/tournaments/status.h"
#include "server/features/tournaments/store/qualifiers.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/site/commit/due.h"

bool entries_require_open(const TournamentRecord *tournament, int64_t now_at, Problem *problem) {
    if (!tournament_require_not_over(tournament, problem))
        return false;
    if (tournament->ends_at && now_at >= tournament->ends_at)
        return problem_set(problem, PROBLEM_TOURNAMENT_OVER,
                           "This %s has closed, and is finishing its last games.",
                           tournament_format_name(tournament->format));
    return tournament->status == TOURNAMENT_OPEN || format_of(tournament)->takes_late_entrants ||
           problem_set(problem, PROBLEM_ALREADY_STARTED,
                       "This tournament has started, and only a Swiss takes late entrants. So does "
                       "a ladder.");
}

bool entries_require_room(Store *store, const TournamentRecord *tournament, int more,
                          Problem *problem) {
    int limit = tournament_max_entrants(tournament->format);
    /* After the start, those who withdraw keep their places. */
    bool withdrawn_too = tournament->status == TOURNAMENT_RUNNING;
    return store_count_entrants(store, tournament->key, withdrawn_too) + more <= limit ||
           problem_set(problem, PROBLEM_TOURNAMENT_FULL,
                       "This tournament is full: its format takes %d entrants at most.", limit);
}

bool entries_may_enter_nominee(const Nominee *nominee, PlayerKey actor, bool is_held) {
    const PlayerRecord *player = &nominee->player;
    if (player->person.key == actor || player->person.computer_level)
        return true;
    return (actor == TOURNAMENT_ADMIN || is_held) && !player->suspended && !player->deleted &&
           !nominee->blocks_organisers && !nominee->is_blocked_by_organisers &&
           !nominee->has_chosen_to_leave;
}

bool entries_may_enter(Store *store, const TournamentRecord *tournament, PlayerKey actor,
                       const PlayerRecord *player) {
    PlayerKey key = player->person.key;
    Nominees found = store_load_nominees(store, tournament, actor, &(PlayerKeys){&key, 1});
    bool may_enter = found.count &&
                     entries_may_enter_nominee(found.items, actor,
                                               store_holds_pupil(store, tournament, actor, player));
    free(found.items);
    return may_enter;
}

void entries_have_come(Txn *txn, const TournamentRecord *tournament) {
    const Pace *pace = format_of(tournament)->pace;
    if (pace->follow_entry)
        pace->follow_entry(txn, tournament);
}

static bool require_not_disqualified(Store *store, const TournamentRecord *tournament,
                                     PlayerKey player, Problem *problem) {
    return !store_is_disqualified(store, tournament->key, player) ||
           problem_set(problem, PROBLEM_DISQUALIFIED,
                       "You were disqualified from this tournament. Ask its organiser, %s.",
                       tournament->organiser.name);
}

static bool require_invited(Store *store, const TournamentRecord *tournament, PlayerKey player,
                            Problem *problem) {
    return store_admits(store, tournament->key, player) ||
           store_is_qualifier(store, tournament->key, player) ||
           store_is_on_roster(store, tournament->key, player) ||
           problem_set(problem, PROBLEM_NOT_INVITED,
                       "This tournament is for invited players. Ask its organiser, %s.",
                       tournament->organiser.name);
}

/* One who withdrew after the start has kept their place. */
static bool require_place(Store *store, const TournamentRecord *tournament, PlayerKey player,
                          Problem *problem) {
    return (tournament->status == TOURNAMENT_RUNNING &&
            store_find_entrant(store, tournament->key, player, &(Entrant){0})) ||
           entries_require_room(store, tournament, 1, problem);
}

bool entries_is_in(Store *store, const TournamentRecord *tournament, PlayerKey player) {
    Entrant entry;
    return store_find_entrant(store, tournament->key, player, &entry) && !entry.withdrawn &&
           !entry.disqualified;
}

bool entries_require_welcome(Store *store, const TournamentRecord *tournament, PlayerKey player,
                             int64_t now_at, Problem *problem) {
    /* A disqualification is told before any other refusal. */
    return require_not_disqualified(store, tournament, player, problem) &&
           entries_require_open(tournament, now_at, problem) &&
           require_invited(store, tournament, player, problem) &&
           require_place(store, tournament, player, problem);
}

static void follow_join(Txn *txn, const TournamentRecord *tournament, int seed) {
    if (format_of(tournament)->follow_join)
        format_of(tournament)->follow_join(txn, tournament, seed);
}

void tournament_enter(Txn *txn, const TournamentRecord *tournament, const Person *entrant,
                      bool by_organiser) {
    Entrant entry = {*entrant};
    bool known = store_find_entrant(txn->store, tournament->key, entrant->key, &entry);
    bool returning = known && tournament->status == TOURNAMENT_RUNNING;
    if (known && !entry.withdrawn && !entry.disqualified) {
        if (!by_organiser)
            follow_join(txn, tournament, entry.seed);
        return;
    }
    bool may_enter = by_organiser
                         ? entries_require_open(tournament, txn->now_at, txn->problem) &&
                               require_place(txn->store, tournament, entrant->key, txn->problem)
                         : entries_require_welcome(txn->store, tournament, entrant->key,
                                                   txn->now_at, txn->problem);
    if (!may_enter)
        return;
    if (by_organiser)
        tournament_reinstate(txn, tournament, entrant);
    store_save_withdrawal(txn->store, tournament->key, entrant->key, NOT_WITHDRAWN);
    int seed = returning ? entry.seed : store_next_seed(txn->store, tournament->key);
    store_save_entrant(txn->store, tournament->key, &(Entrant){*entrant, seed});
    features_tell(txn, (Event){EVENT_ENTRY_CHANGED, entrant->key, .tournament = tournament});
    if (!by_organiser)
        follow_join(txn, tournament, seed);
    entries_have_come(txn, tournament);
}

static bool find(Txn *txn, const TournamentRecord *tournament, const Person *entrant,
                 Entrant *entry) {
    return store_find_entrant(txn->store, tournament->key, entrant->key, entry) ||
           problem_set(txn->problem, PROBLEM_NOT_A_PLAYER, "%s has not entered this tournament.",
                       entrant->name);
}

void tournament_withdraw(Txn *txn, const TournamentRecord *tournament, const Person *entrant,
                         Withdrawal how) {
    Entrant entry;
    if (!find(txn, tournament, entrant, &entry) ||
        (!entry.withdrawn && !tournament_require_not_over(tournament, txn->problem)))
        return;
    /* One who was sent away can still say that they do not want to be brought back. */
    if (!entry.withdrawn || how == WITHDRAWN_BY_OWN_WILL)
        store_save_withdrawal(txn->store, tournament->key, entrant->key, how);
    if (entry.withdrawn)
        return;
    entry.withdrawn = true;
    store_save_entrant(txn->store, tournament->key, &entry);
    features_tell(txn, (Event){EVENT_ENTRY_CHANGED, entrant->key, .tournament = tournament});
    if (!tournament->started_at)
        return;
    store_ask_for_endings(txn->store, tournament->key, entry.seed);
    /* Now, even if its other games wait. */
    due_save_work(txn, &(Work){WORK_GAMES, tournament->key, .due_ms = txn->now_ms});
}

static void set_disqualified(Txn *txn, const TournamentRecord *tournament, const Person *entrant,
                             bool disqualified) {
    store_set_disqualified(txn->store, tournament->key, entrant->key, disqualified);
    if (tournament->started_at && format_of(tournament)->follow_disqualification)
        format_of(tournament)->follow_disqualification(txn, tournament);
    features_tell(txn, (Event){EVENT_TOURNAMENT_REVISED, .tournament = tournament});
}

void tournament_disqualify(Txn *txn, const TournamentRecord *tournament, const Person *entrant) {
    Entrant entry;
    if (!find(txn, tournament, entrant, &entry) || entry.disqualified)
        return;
    if (tournament->status <= TOURNAMENT_RUNNING)
        tournament_withdraw(txn, tournament, entrant, WITHDRAWN_BY_OTHERS);
    set_disqualified(txn, tournament, entrant, true);
}

void tournament_reinstate(Txn *txn, const TournamentRecord *tournament, const Person *entrant) {
    if (store_is_disqualified(txn->store, tournament->key, entrant->key))
        set_disqualified(txn, tournament, entrant, false);
}
