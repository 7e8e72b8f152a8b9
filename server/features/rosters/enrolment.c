#include "server/features/rosters/enrolment.h"

#include <stdlib.h>
#include <string.h>

#include "api/wording.h"
#include "common/memory.h"
#include "db/players.h"
#include "db/schema.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/players/accounts.h"
#include "server/site/players/spare_tokens.h"

enum { LARGEST_ROSTER = 2 * CLASS_LIST_MAX_ROWS };

typedef struct {
    Store *store;
    const TournamentRecord *tournament;
    Enrolment *enrolment;
    Entrants entrants;
    Players players;          /* of the earlier entries */
    json_t *by_id, *by_label; /* for each text, the places of the earlier entries that have it */
    Problem *problem;
} Planner;

static bool is_claimed(const Enrolment *enrolment, const Enrollee *by, PlayerKey player) {
    for (const Enrollee *other = enrolment->enrollees; other < by; other++)
        if (other->player.person.key == player)
            return true;
    return false;
}

static void index_entry(json_t *index, const char *key, int place) {
    if (!*key)
        return;
    if (!json_object_get(index, key))
        json_object_set_new_nocheck(index, key, json_array());
    json_array_append_new(json_object_get(index, key), json_integer(place));
}

/* The `nth` entry with that key, from 0; or NULL. */
static const RosterEntry *look_up(const Planner *planner, const json_t *index, const char *key,
                                  size_t nth) {
    const json_t *place = json_array_get(json_object_get(index, key), nth);
    return place ? &planner->enrolment->earlier.items[json_integer_value(place)] : NULL;
}

/* By id. Where either list has none, the label must do. */
static bool find_earlier(const Planner *planner, Enrollee *enrollee) {
    const ClassRow *row = enrollee->row;
    if ((enrollee->entry = look_up(planner, planner->by_id, row->external_id, 0)))
        return true;
    int namesakes = 0;
    const RosterEntry *entry;
    for (size_t i = 0; (entry = look_up(planner, planner->by_label, row->label, i)); i++) {
        if ((!*row->external_id || !*entry->external_id) &&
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

/* Each has its entry's place, unless the store has failed or is damaged. */
static bool load_earlier(const Planner *planner, const RosterEntry *entry, PlayerRecord *player) {
    ptrdiff_t place = entry - planner->enrolment->earlier.items;
    if (place >= planner->players.count ||
        planner->players.items[place].person.key != entry->player)
        return store_load_player(planner->store, entry->player, player);
    *player = planner->players.items[place];
    return true;
}

static void choose_name(const Planner *planner, Enrollee *enrollee) {
    Enrolment *enrolment = planner->enrolment;
    const RosterName *name =
        roster_names_choose(&enrolment->names, planner->store,
                            (int)(enrollee - enrolment->enrollees), enrollee->row->label);
    memcpy(enrollee->player.person.name, name->text, sizeof name->text);
    enrollee->likenesses = &name->likenesses;
}

static EnrolmentStatus status_of(const Planner *planner, const Enrollee *enrollee) {
    const PlayerRecord *player = &enrollee->player;
    if (player->deleted)
        return ENROLLED_REMOVED;
    for (const Entrant *entrant = planner->entrants.items;
         entrant < planner->entrants.items + planner->entrants.count; entrant++)
        if (entrant->person.key == player->person.key)
            return entrant->withdrawn ? ENROLLED_WITHDRAWN : ENROLLED_ALREADY;
    const TournamentRecord *tournament = planner->tournament;
    if (store_is_disqualified(planner->store, tournament->key, player->person.key) ||
        store_load_withdrawal(planner->store, tournament->key, player->person.key))
        return ENROLLED_WITHDRAWN;
    return entries_may_enter(planner->store, tournament, planner->enrolment->actor, player)
               ? ENROLLED_EXISTING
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
    } else if (!enrollee->entry || !load_earlier(planner, enrollee->entry, player)) {
        if (enrolment->names_are_public)
            choose_name(planner, enrollee);
        enrollee->gets_token = true;
        enrolment->new_count++;
        return true;
    }
    if (is_claimed(enrolment, enrollee, player->person.key))
        return problem_field(planner->problem, "rows", "An earlier row is %s too.",
                             player->person.name);
    enrollee->status = status_of(planner, enrollee);
    /* With a token, an organiser who is shut out could sign in as the player, and undo that. */
    enrollee->gets_token =
        !*row->player && enrollee->entry && enrollee->entry->made && !player->deleted &&
        !*player->password_hash &&
        !store_is_shut_out(planner->store, player->person.key, planner->tournament->organiser.key);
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

static void forget_plan(Enrolment *enrolment) {
    roster_entries_free(&enrolment->earlier);
    free(enrolment->enrollees);
    enrolment->enrollees = NULL;
    enrolment->new_count = 0;
}

bool enrolment_plan(Store *store, const TournamentRecord *tournament, int64_t now_at,
                    Enrolment *enrolment, Problem *problem) {
    forget_plan(enrolment);
    if (!tournament_require_not_over(tournament, problem))
        return false;
    enrolment->earlier = store_load_roster(store, tournament->key);
    enrolment->enrollees = memory_new((size_t)enrolment->list->count * sizeof(Enrollee));
    Planner planner = {store,
                       tournament,
                       enrolment,
                       store_load_entrants(store, tournament->key),
                       store_load_roster_players(store, tournament->key),
                       json_object(),
                       json_object(),
                       problem};
    for (int i = 0; i < enrolment->earlier.count; i++) {
        index_entry(planner.by_id, enrolment->earlier.items[i].external_id, i);
        index_entry(planner.by_label, enrolment->earlier.items[i].label, i);
    }
    if (enrolment->names_are_public)
        roster_names_prepare(&enrolment->names, store);
    bool is_good = plan_rows(&planner, now_at);
    free(planner.entrants.items);
    free(planner.players.items);
    json_decref(planner.by_id);
    json_decref(planner.by_label);
    return is_good;
}

/* What a row leaves blank stays as it was. */
static void save_entry(Txn *txn, const TournamentRecord *tournament, const Enrollee *enrollee) {
    const ClassRow *row = enrollee->row;
    const RosterEntry *old = enrollee->entry;
    RosterEntry entry = {enrollee->player.person.key, *row->label || !old ? row->label : old->label,
                         *row->external_id || !old ? row->external_id : old->external_id,
                         enrollee->status == ENROLLED_NEW,
                         enrollee->player.enrolled_by == tournament->organiser.key};
    if (!*entry.label && !*entry.external_id &&
        enrollee->player.enrolled_by == tournament->organiser.key)
        store_copy_roster_entry(txn->store, tournament, 0, entry.player);
    else if (!old || strcmp(old->label, entry.label) != 0 ||
             strcmp(old->external_id, entry.external_id) != 0)
        store_save_roster_entry(txn->store, tournament->key, &entry);
}

/* The first is no spare: it is the likeliest to have been printed. */
static void give_token(Txn *txn, Enrollee *enrollee) {
    secret_new_token(enrollee->token);
    if (enrollee->status == ENROLLED_NEW)
        account_add_token(txn, &enrollee->player.person, enrollee->token);
    else
        spare_tokens_add(txn, &enrollee->player.person, enrollee->token);
}

void enrolment_apply(Txn *txn, const TournamentRecord *tournament, Enrolment *enrolment) {
    PlayerKey key = store_next_player_key(txn->store);
    int seed = store_next_seed(txn->store, tournament->key);
    for (Enrollee *enrollee = enrolment->enrollees;
         enrollee < enrolment->enrollees + enrolment->list->count; enrollee++) {
        Person *person = &enrollee->player.person;
        if (enrollee->status == ENROLLED_NEW) {
            enrollee->player.enrolled_by = tournament->organiser.key;
            account_add(txn, &enrollee->player, enrollee->likenesses, key++);
        }
        if (enrollee->status <= ENROLLED_EXISTING) {
            store_save_entrant_of_many(txn->store, tournament->key, &(Entrant){*person, seed++});
            features_tell(txn, (Event){EVENT_ENTRY_CHANGED, person->key, .tournament = tournament});
        }
        if (enrollee->gets_token)
            give_token(txn, enrollee);
        save_entry(txn, tournament, enrollee);
    }
    store_touch_roster(txn->store, tournament->key);
    entries_have_come(txn, tournament);
}

void enrolment_free(Enrolment *enrolment) {
    forget_plan(enrolment);
    roster_names_free(&enrolment->names);
}
