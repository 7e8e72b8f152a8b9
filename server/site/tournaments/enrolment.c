#include "server/site/tournaments/enrolment.h"

#include <stdlib.h>
#include <string.h>

#include "api/names.h"
#include "api/wording.h"
#include "common/memory.h"
#include "db/players.h"
#include "db/rosters.h"
#include "db/tournaments.h"
#include "server/site/players/accounts.h"
#include "server/site/tournaments/entries.h"
#include "server/site/tournaments/ladder.h"
#include "server/site/tournaments/tournaments.h"

enum { MOST_NAMES_TRIED = 50, LARGEST_ROSTER = 2 * CLASS_LIST_MAX_ROWS };

typedef struct {
    Store *store;
    const TournamentRecord *tournament;
    Enrolment *enrolment;
    Entrants entrants;
    json_t *names; /* the outlines of those that this list gives out, as keys */
    Problem *problem;
} Planner;

static bool is_claimed(const Enrolment *enrolment, const Enrollee *by, PlayerKey player) {
    for (const Enrollee *other = enrolment->enrollees; other < by; other++)
        if (other->player.person.key == player)
            return true;
    return false;
}

/* By id. Where either list has none, the label must do. */
static bool find_earlier(const Planner *planner, Enrollee *enrollee) {
    const RosterEntries *earlier = &planner->enrolment->earlier;
    const ClassRow *row = enrollee->row;
    int namesakes = 0;
    for (const RosterEntry *entry = earlier->items; entry < earlier->items + earlier->count;
         entry++) {
        if (*row->external_id && !strcmp(row->external_id, entry->external_id)) {
            enrollee->entry = entry;
            return true;
        }
        if ((!*row->external_id || !*entry->external_id) && *row->label &&
            !strcmp(row->label, entry->label) &&
            !is_claimed(planner->enrolment, enrollee, entry->player)) {
            enrollee->entry = entry;
            namesakes++;
        }
    }
    return namesakes < 2 ||
           problem_field(
               planner->problem, "rows",
               "The roster has several people called %s, so this is ambiguous. Give its id.",
               wording_quote(row->label).text);
}

static bool reserve_name(const Planner *planner, const char *name) {
    Outlines outlines;
    name_outlines(name, &outlines);
    for (int i = 0; i < outlines.count; i++) {
        name_respell(outlines.items[i], 0);
        if (json_object_get(planner->names, outlines.items[i]))
            return false;
    }
    if (!account_name_is_free(planner->store, name, &(Person){0}, &(Problem){0}))
        return false;
    for (int i = 0; i < outlines.count; i++)
        json_object_set_new(planner->names, outlines.items[i], json_true());
    return true;
}

/* Failing that, it is a guest's. The first few numbers are tried in order, and then any. */
static void choose_name(const Planner *planner, const char *label, char name[RECORD_NAME_SIZE]) {
    for (int tries = 1;
         tries <= MOST_NAMES_TRIED &&
         name_derive(label, tries <= 4 ? tries : 5 + (int)secret_draw(NULL, 9995), name);
         tries++)
        if (reserve_name(planner, name))
            return;
    *name = '\0';
}

static EnrolmentStatus status_of(const Planner *planner, const Enrollee *enrollee) {
    const PlayerRecord *player = &enrollee->player;
    if (player->deleted)
        return ENROLLED_REMOVED;
    for (const Entrant *entrant = planner->entrants.items;
         entrant < planner->entrants.items + planner->entrants.count; entrant++)
        if (entrant->person.key == player->person.key)
            return entrant->withdrawn ? ENROLLED_WITHDRAWN : ENROLLED_ALREADY;
    if (store_is_disqualified(planner->store, planner->tournament->key, player->person.key))
        return ENROLLED_WITHDRAWN;
    return entries_may_enter(planner->enrolment->actor, player) ? ENROLLED_EXISTING
                                                                : ENROLLED_NOT_YOURS;
}

static bool plan_row(const Planner *planner, Enrollee *enrollee) {
    Enrolment *enrolment = planner->enrolment;
    const ClassRow *row = enrollee->row;
    PlayerRecord *player = &enrollee->player;
    if (*row->player
            ? !account_find_named(planner->store, row->player, "rows", player, planner->problem)
            : !find_earlier(planner, enrollee))
        return false;
    if (*row->player) {
        enrollee->entry = roster_entries_find(&enrolment->earlier, player->person.key);
    } else if (!enrollee->entry ||
               !store_load_player(planner->store, enrollee->entry->player, player)) {
        if (enrolment->names_are_public)
            choose_name(planner, row->label, player->person.name);
        enrollee->gets_token = true;
        enrolment->new_count++;
        return true;
    }
    if (is_claimed(enrolment, enrollee, player->person.key))
        return problem_field(planner->problem, "rows", "An earlier row is %s too.",
                             player->person.name);
    enrollee->status = status_of(planner, enrollee);
    enrollee->gets_token = !*row->player && enrollee->entry && enrollee->entry->made &&
                           !player->deleted && !*player->password_hash;
    return true;
}

static bool plan_rows(const Planner *planner, int64_t now_at) {
    Enrolment *enrolment = planner->enrolment;
    const TournamentRecord *tournament = planner->tournament;
    int room = tournament_max_entrants(tournament->format) -
               store_count_entrants(planner->store, tournament->key, tournament->started_at);
    for (int i = 0, entering = 0, listed = enrolment->earlier.count; i < enrolment->list->count;
         i++) {
        Enrollee *enrollee = &enrolment->enrollees[i];
        enrollee->row = &enrolment->list->rows[i];
        bool is_good = plan_row(planner, enrollee);
        if (is_good && enrollee->status <= ENROLLED_EXISTING)
            is_good = entries_require_open(tournament, now_at, planner->problem) &&
                      (++entering <= room || entries_require_room(planner->store, tournament,
                                                                  entering, planner->problem));
        if (is_good && !enrollee->entry && ++listed > LARGEST_ROSTER)
            is_good =
                problem_field(planner->problem, "rows",
                              "A roster holds %d people at most. Erase it first.", LARGEST_ROSTER);
        if (!is_good)
            return class_list_blame(enrollee->row->row, planner->problem);
    }
    return true;
}

bool enrolment_plan(Store *store, const TournamentRecord *tournament, int64_t now_at,
                    Enrolment *enrolment, Problem *problem) {
    enrolment_free(enrolment);
    if (!tournament_require_not_over(tournament, problem))
        return false;
    enrolment->earlier = store_load_roster(store, tournament->key);
    enrolment->enrollees = memory_new((size_t)enrolment->list->count * sizeof(Enrollee));
    Planner planner = {store,         tournament,
                       enrolment,     store_load_entrants(store, tournament->key),
                       json_object(), problem};
    bool is_good = plan_rows(&planner, now_at);
    free(planner.entrants.items);
    json_decref(planner.names);
    return is_good;
}

/* What a row leaves blank stays as it was. */
static void save_entry(Txn *txn, const TournamentRecord *tournament, const Enrollee *enrollee) {
    const ClassRow *row = enrollee->row;
    const RosterEntry *old = enrollee->entry;
    RosterEntry entry = {enrollee->player.person.key, *row->label || !old ? row->label : old->label,
                         *row->external_id || !old ? row->external_id : old->external_id,
                         enrollee->status == ENROLLED_NEW};
    if (!*entry.label && !*entry.external_id &&
        enrollee->player.enrolled_by == tournament->organiser.key)
        store_copy_roster_entry(txn->store, tournament->key, entry.player);
    else if (!old || strcmp(old->label, entry.label) != 0 ||
             strcmp(old->external_id, entry.external_id) != 0)
        store_save_roster_entry(txn->store, tournament->key, &entry);
}

void enrolment_apply(Txn *txn, const TournamentRecord *tournament, Enrolment *enrolment) {
    PlayerKey key = store_next_player_key(txn->store);
    int seed = store_next_seed(txn->store, tournament->key);
    for (Enrollee *enrollee = enrolment->enrollees;
         enrollee < enrolment->enrollees + enrolment->list->count; enrollee++) {
        Person *person = &enrollee->player.person;
        if (enrollee->status == ENROLLED_NEW) {
            enrollee->player.enrolled_by = tournament->organiser.key;
            account_add(txn, &enrollee->player, key++);
        }
        if (enrollee->status <= ENROLLED_EXISTING)
            store_save_entrant(txn->store, tournament->key, &(Entrant){*person, seed++});
        if (enrollee->gets_token) {
            secret_new_token(enrollee->token);
            account_add_token(txn, person, enrollee->token);
        }
        save_entry(txn, tournament, enrollee);
    }
    store_touch_tournament(txn->store, tournament->key);
    ladder_wake(txn, tournament);
}

void enrolment_free(Enrolment *enrolment) {
    roster_entries_free(&enrolment->earlier);
    free(enrolment->enrollees);
    enrolment->enrollees = NULL;
    enrolment->new_count = 0;
}
