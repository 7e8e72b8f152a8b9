#include "server/features/rosters/enrolment.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "db/players.h"
#include "server/features/rosters/spellings.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/players/accounts.h"

enum { LARGEST_ROSTER = 2 * CLASS_LIST_MAX_ROWS };

typedef struct {
    Store *store;
    const TournamentRecord *tournament;
    Enrolment *enrolment;
    int64_t now_at;
    PlayerKeys colleagues;
    int room, entering; /* places in the tournament */
    int listed;         /* people on its roster */
    Problem *problem;
} Planner;

static int count_rows(const Enrolment *enrolment) {
    return enrolment->recognition.list->count;
}

static void plan_newcomer(const Planner *planner, Enrollee *enrollee) {
    Enrolment *enrolment = planner->enrolment;
    enrollee->status = ENROLLED_NEW;
    enrollee->player = (PlayerRecord){.enrolled_by = planner->tournament->organiser.key,
                                      .invitations_from = INVITATIONS_FROM_CLASS};
    enrollee->entry.made = enrollee->entry.is_held = enrollee->gets_slip = true;
    enrolment->new_count++;
    if (!enrolment->names_are_public)
        return;
    const RosterName *name =
        roster_names_choose(&enrolment->names, planner->store,
                            (int)(enrollee - enrolment->enrollees), enrollee->row->label);
    memcpy(enrollee->player.person.name, name->text, sizeof name->text);
    enrollee->forms = &name->forms;
}

static EnrolmentStatus status_of(const Nominee *nominee, PlayerKey actor, bool is_held) {
    if (nominee->player.deleted)
        return ENROLLED_REMOVED;
    if (nominee->is_entered)
        return ENROLLED_ALREADY;
    if (nominee->has_withdrawn || nominee->is_disqualified)
        return ENROLLED_WITHDRAWN;
    return entries_may_enter_nominee(nominee, actor, is_held) ? ENROLLED_EXISTING
                                                              : ENROLLED_NOT_YOURS;
}

static void plan_known(const Planner *planner, Enrollee *enrollee, const Nominee *nominee) {
    PlayerKey actor = planner->enrolment->recognition.actor;
    const KnownEntry *known = enrollee->recognised->entry;
    const PlayerRecord *player = &nominee->player;
    bool is_held = pupil_is_held(player, known && known->account->is_held, &planner->colleagues);
    enrollee->player = *player;
    /* A hold that has lapsed is kept here, for when they are colleagues again. */
    const KnownEntry *here = enrollee->recognised->here;
    enrollee->entry.is_held = is_held || (here && here->member.entry.is_held);
    enrollee->status = status_of(nominee, actor, is_held);
    /* One who comes from another event has last time's slip. A name is too unsure a thing to give
     * one for. */
    bool is_sent_again =
        here && enrollee->status != ENROLLED_EXISTING && enrollee->recognised->by != BY_PLAYER_NAME;
    enrollee->refusal =
        is_sent_again ? slip_refusal(player, is_held, nominee->blocks_organisers) : SLIP_ALLOWED;
    enrollee->gets_slip = is_sent_again && enrollee->refusal == SLIP_ALLOWED;
}

static bool find_room(Planner *planner, const Enrollee *enrollee) {
    if (enrollee->status <= ENROLLED_EXISTING &&
        (!entries_require_open(planner->tournament, planner->now_at, planner->problem) ||
         (++planner->entering > planner->room &&
          !entries_require_room(planner->store, planner->tournament, planner->entering,
                                planner->problem))))
        return false;
    return enrollee->recognised->here || ++planner->listed <= LARGEST_ROSTER ||
           problem_field(planner->problem, "rows",
                         "A roster holds %d people at most. Erase it first.", LARGEST_ROSTER);
}

static bool plan_rows(Planner *planner, Nominees nominees) {
    Enrolment *enrolment = planner->enrolment;
    for (int i = 0, next = 0; i < count_rows(enrolment); i++) {
        Enrollee *enrollee = &enrolment->enrollees[i];
        if (!enrollee->recognised->player)
            plan_newcomer(planner, enrollee);
        else if (next < nominees.count)
            plan_known(planner, enrollee, &nominees.items[next++]);
        else
            store_fail_damaged(planner->store, "a roster has a player who does not exist");
        if (store_failed(planner->store))
            return false;
        if (!find_room(planner, enrollee))
            return class_list_blame(enrollee->row->row, planner->problem);
    }
    return true;
}

bool enrolment_plan(Store *store, const TournamentRecord *tournament, int64_t now_at,
                    Enrolment *enrolment, Problem *problem) {
    if (!tournament_require_not_over(tournament, problem))
        return false;
    const Recognition *recognition = &enrolment->recognition;
    Planner planner = {store, tournament, enrolment, now_at, .problem = problem};
    planner.colleagues = store_list_colleagues(store, tournament, recognition->actor);
    planner.room = tournament_max_entrants(tournament->format) -
                   store_count_entrants(store, tournament->key, tournament->started_at);
    for (int i = 0; i < recognition->known.count; i++)
        planner.listed += recognition->known.items[i].is_here;
    PlayerKey players[CLASS_LIST_MAX_ROWS];
    for (int i = 0; i < count_rows(enrolment); i++)
        players[i] = recognition->rows[i].player;
    Nominees nominees = store_load_nominees(store, tournament, recognition->actor,
                                            &(PlayerKeys){players, count_rows(enrolment)});
    enrolment->new_count = 0;
    bool is_good = plan_rows(&planner, nominees);
    free(nominees.items);
    free(planner.colleagues.items);
    return is_good;
}

/* What a row leaves blank stays as it was, and so do zeros that a spreadsheet has dropped. */
static char *choose_text(char *given, char *known) {
    if (!*given)
        return known;
    if (strlen(given) >= strlen(known))
        return given;
    char *key = spelling_id_key(given), *known_key = spelling_id_key(known);
    bool is_same = !strcmp(key, known_key);
    free(key);
    free(known_key);
    return is_same ? known : given;
}

/* A row that comes from another event's roster has no id of its own, since ids there may clash. */
static char *id_in_source(const KnownPeople *known, const ClassRow *row) {
    KnownEntries entries = known_people_find(known, KEY_PLAYER_ID, row->player_id);
    for (const KeyedEntry *each = entries.begin; each < entries.end; each++)
        if (known->rosters.items[each->entry->roster].tournament == known->source)
            return each->entry->member.entry.external_id;
    return row->external_id;
}

static Enrollee begin_enrollee(const Recognition *recognition, int place) {
    const ClassRow *row = &recognition->list->rows[place];
    const Recognised *recognised = &recognition->rows[place];
    Enrollee enrollee = {row, recognised, {.label = row->label, .external_id = row->external_id}};
    const KnownEntry *known = recognised->here ? recognised->here : recognised->entry;
    if (known) {
        enrollee.entry.label = choose_text(row->label, known->member.entry.label);
        enrollee.entry.external_id = choose_text(row->external_id, known->member.entry.external_id);
    }
    if (recognition->source && !*enrollee.entry.external_id)
        enrollee.entry.external_id = id_in_source(&recognition->known, row);
    return enrollee;
}

bool enrolment_prepare(Store *store, const TournamentRecord *tournament, int64_t now_at,
                       Enrolment *enrolment, Problem *problem) {
    enrolment_free(enrolment);
    Recognition *recognition = &enrolment->recognition;
    if (!tournament_require_not_over(tournament, problem) ||
        !recognition_make(store, tournament, recognition, problem))
        return false;
    enrolment->enrollees = memory_new((size_t)count_rows(enrolment) * sizeof(Enrollee));
    for (int i = 0; i < count_rows(enrolment); i++)
        enrolment->enrollees[i] = begin_enrollee(recognition, i);
    if (enrolment->names_are_public)
        roster_names_prepare(&enrolment->names, store);
    return enrolment_plan(store, tournament, now_at, enrolment, problem);
}

bool enrolment_is_current(Store *store, const TournamentRecord *tournament,
                          const Enrolment *enrolment) {
    const Recognition *recognition = &enrolment->recognition;
    return known_people_are_current(store, tournament, recognition->actor, &recognition->known);
}

static void save_entry(Txn *txn, const TournamentRecord *tournament, Enrollee *enrollee) {
    RosterEntry *entry = &enrollee->entry;
    const KnownEntry *here = enrollee->recognised->here;
    entry->player = enrollee->player.person.key;
    if (!here || here->member.entry.is_held != entry->is_held ||
        strcmp(here->member.entry.label, entry->label) != 0 ||
        strcmp(here->member.entry.external_id, entry->external_id) != 0)
        store_save_roster_entry(txn->store, tournament->key, entry);
}

void enrolment_apply(Txn *txn, const TournamentRecord *tournament, Enrolment *enrolment) {
    PlayerKey key = store_next_player_key(txn->store);
    int seed = store_next_seed(txn->store, tournament->key);
    for (Enrollee *enrollee = enrolment->enrollees;
         enrollee < enrolment->enrollees + count_rows(enrolment); enrollee++) {
        Person *person = &enrollee->player.person;
        if (enrollee->status == ENROLLED_NEW)
            account_add(txn, &enrollee->player, enrollee->forms, key++);
        if (enrollee->status <= ENROLLED_EXISTING) {
            store_save_entrant_of_many(txn->store, tournament->key, &(Entrant){*person, seed++});
            features_tell(txn, (Event){EVENT_ENTRY_CHANGED, person->key, .tournament = tournament});
        }
        save_entry(txn, tournament, enrollee);
    }
    store_note_list_sent(txn->store, tournament->key, enrolment->recognition.actor);
    store_touch_roster(txn->store, tournament->key);
    entries_have_come(txn, tournament);
}

void enrolment_free(Enrolment *enrolment) {
    for (int i = 0; enrolment->enrollees && i < count_rows(enrolment); i++) {
        buffer_free(&enrolment->enrollees[i].link);
        buffer_free(&enrolment->enrollees[i].qr);
    }
    free(enrolment->enrollees);
    enrolment->enrollees = NULL;
    recognition_free(&enrolment->recognition);
    roster_names_free(&enrolment->names);
}

bool enrolment_is_trusted(Store *store, const TournamentRecord *tournament,
                          const PlayerRecord *sender) {
    PlayerRecord creator;
    return sender->may_enrol || (store_load_player(store, tournament->organiser.key, &creator) &&
                                 creator.may_enrol && !creator.suspended && !creator.deleted);
}
