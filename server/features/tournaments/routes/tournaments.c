/* Making, entering and running tournaments. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "server/features/tournaments/entries.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/routes/settings.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/openings.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/features/tournaments/store/tournaments.h"
#include "server/features/tournaments/tournaments.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/idempotency.h"
#include "server/site/calls/limits.h"
#include "server/site/matches/routes/match_fields.h"
#include "server/site/players/accounts.h"

typedef void (*Action)(Call *call, Txn *txn, TournamentRecord *tournament);

/* The state of these routes. */
typedef struct {
    Action action;
    TournamentPlan plan;
    PlayerKey *guests;
    int guest_count;
    Problem refusal; /* of the guests, which is told only after the request's other faults */
} Change;

static void clear_change(Call *call) {
    free(CALL_STATE(call, Change)->guests);
    openings_free(&CALL_STATE(call, Change)->plan.openings);
}

static void refuse(Call *call) {
    if (call->problem.code == PROBLEM_ILLEGAL_MOVE)
        match_fields_refuse_move(call, &CALL_STATE(call, Change)->plan.refused);
    else
        answer_problem(call);
}

static Change *begin_change(Call *call) {
    call->on_problem = refuse;
    return CALL_NEW_STATE(call, Change, clear_change);
}

/* On a reader, since the writer has no time for so many names. */
static void read_guests(Call *call, Reading *reading) {
    Change *change = CALL_STATE(call, Change);
    size_t count = field_list_size(call->body, "invited");
    change->guests = memory_new(count * sizeof(PlayerKey));
    for (size_t i = 0; i < count; i++) {
        PlayerRecord player;
        if (!account_find_invitee(reading->store, field_list_item(call->body, "invited", i),
                                  "invited", &player, &change->refusal))
            return;
        int place = 0;
        while (place < change->guest_count && change->guests[place] != player.person.key)
            place++;
        change->guests[place] = player.person.key;
        change->guest_count += place == change->guest_count;
    }
}

static void find_guests(Call *call, Step then) {
    if (field_given(call->body, "invited"))
        call_read(call, read_guests, then);
    else
        then(call);
}

static bool guests_were_found(Call *call) {
    call->problem = CALL_STATE(call, Change)->refusal;
    return !call->problem.code;
}

static void save_guests(Call *call, Txn *txn, const TournamentRecord *tournament) {
    const Change *change = CALL_STATE(call, Change);
    if (change->guests)
        tournament_invite(txn, tournament, change->guests, change->guest_count);
}

static void write_tournament(Call *call, Txn *txn) {
    TournamentPlan *plan = &CALL_STATE(call, Change)->plan;
    TournamentRecord *tournament = &plan->record;
    if (idempotency_is_repeat(call, txn)) {
        memcpy(tournament->id, call->receipt->resource, RECORD_ID_SIZE);
    } else if (guests_were_found(call) &&
               tournament_settings_check_dates(call, tournament, txn->now_at) &&
               (tournament->format != FORMAT_LADDER ||
                tournament_allows_another_ladder(txn, call_player(call))) &&
               tournament_create(txn, tournament, call_player(call))) {
        save_guests(call, txn, tournament);
        store_replace_openings(txn->store, tournament->key, &plan->openings);
        call->status = 201;
        idempotency_keep(call, txn, tournament->id);
    }
}

static void show_created(Call *call) {
    tournament_show_changed(call, CALL_STATE(call, Change)->plan.record.id);
}

static void create(Call *call) {
    call_write(call, write_tournament, show_created);
}

bool tournaments_check_new(Call *call) {
    return tournament_settings_read(call, &begin_change(call)->plan);
}

void tournaments_post(Call *call) {
    find_guests(call, create);
}

/* The routes below each do one thing to the path's tournament, and then show it. */

static void write_action(Call *call, Txn *txn) {
    TournamentRecord tournament;
    if (tournament_find(txn->store, call->parameters[0], &tournament, &call->problem))
        CALL_STATE(call, Change)->action(call, txn, &tournament);
}

static void show_changed(Call *call) {
    tournament_show_changed(call, call->parameters[0]);
}

static void submit_action(Call *call) {
    call_write(call, write_action, show_changed);
}

static void act(Call *call, Action action) {
    begin_change(call)->action = action;
    find_guests(call, submit_action);
}

static bool is_organiser(Call *call, Txn *txn, const TournamentRecord *tournament) {
    return tournament_require_organiser(tournament, tournament_actor(call), txn->problem);
}

static bool require_own_player(Call *call, const char *field) {
    return call->caller ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "The admin token is no player's, and so cannot be an entrant. Send \"%s\".",
                       field);
}

static bool change_settings(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (tournament->status != TOURNAMENT_OPEN)
        return problem_set(txn->problem, PROBLEM_ALREADY_STARTED,
                           "This tournament has started, so its \"%s\" is fixed. Only \"name\" and "
                           "\"invited\" can still change.",
                           tournament_settings_find_fixed(call));
    TournamentPlan *plan = &CALL_STATE(call, Change)->plan;
    openings_free(&plan->openings);
    *plan = (TournamentPlan){*tournament, store_load_openings(txn->store, tournament->key)};
    if (!tournament_settings_read(call, plan) ||
        !tournament_settings_check_dates(call, &plan->record, txn->now_at) ||
        !entries_require_room(txn->store, &plan->record, 0, txn->problem) ||
        (plan->record.format == FORMAT_LADDER && tournament->format != FORMAT_LADDER &&
         !tournament_allows_another_ladder(txn, tournament->organiser.key)))
        return false;
    *tournament = plan->record;
    store_replace_openings(txn->store, tournament->key, &plan->openings);
    return true;
}

static void change(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (!is_organiser(call, txn, tournament) ||
        !tournament_require_not_over(tournament, txn->problem) ||
        !tournament_settings_read_name(call, tournament) || !guests_were_found(call) ||
        (tournament_settings_find_fixed(call) && !change_settings(call, txn, tournament)))
        return;
    tournament_save_settings(txn, tournament);
    save_guests(call, txn, tournament);
}

void tournaments_patch(Call *call) {
    act(call, change);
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
    if (!is_organiser(call, txn, tournament))
        return;
    /* One who was disqualified had come by their own will. */
    if (!entries_may_enter(tournament_actor(call), &player) &&
        !store_is_disqualified(txn->store, tournament->key, player.person.key)) {
        problem_set(txn->problem, PROBLEM_FORBIDDEN,
                    "You may enter only the accounts that your own rosters made. Ask %s to join.",
                    player.person.name);
        return;
    }
    tournament_enter(txn, tournament, &player.person, true);
    if (!txn->problem->code && player.enrolled_by == tournament->organiser.key)
        store_copy_roster_entry(txn->store, tournament->key, player.person.key);
}

static void join(Call *call, Txn *txn, TournamentRecord *tournament) {
    int level = (int)field_integer(call->body, "computer", 0);
    PlayerRecord player;
    if (level && field_given(call->body, "player"))
        problem_field(txn->problem, "player", "Send either \"computer\" or \"player\".");
    else if (field_given(call->body, "player"))
        enter_named(call, txn, tournament);
    else if (level
                 ? is_organiser(call, txn, tournament) && account_find_computer(txn, level, &player)
                 : require_own_player(call, "computer") &&
                       account_load_caller(txn->store, call_player(call), &player, &call->problem))
        tournament_enter(txn, tournament, &player.person, level);
}

void tournaments_post_join(Call *call) {
    act(call, join);
}

/* Somebody who has left the site can still be disqualified, by their `deleted-` name. */
static void disqualify(Call *call, Txn *txn, const TournamentRecord *tournament) {
    const char *name = field_text(call->body, "player");
    PlayerRecord player;
    if (!is_organiser(call, txn, tournament))
        return;
    if (name && account_find(txn->store, name, &player, &(Problem){0}))
        tournament_disqualify(txn, tournament, &player.person);
    else
        problem_field(txn->problem, "player", "\"player\" must name the entrant to disqualify.");
}

static void withdraw(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (field_bool(call->body, "disqualify", false)) {
        disqualify(call, txn, tournament);
        return;
    }
    const char *name = field_text(call->body, "player");
    PlayerRecord player = {call->caller ? call->caller->person : (Person){0}};
    if (name ? !account_find_named(txn->store, name, "player", &player, &call->problem)
             : !require_own_player(call, "player"))
        return;
    if (player.person.key == call_player(call) || is_organiser(call, txn, tournament))
        tournament_withdraw(txn, tournament, &player.person);
}

bool tournaments_check_withdraw(Call *call) {
    bool is_ruling = field_bool(call->body, "disqualify", false);
    return limits_spend(call, is_ruling ? &RATE_RULINGS : &RATE_TOURNAMENT_CHANGES, NULL, 1);
}

void tournaments_post_withdraw(Call *call) {
    act(call, withdraw);
}

static void start(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (is_organiser(call, txn, tournament))
        tournament_start(txn, tournament);
}

void tournaments_post_start(Call *call) {
    act(call, start);
}

static void cancel(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (is_organiser(call, txn, tournament))
        tournament_cancel(txn, tournament, tournament_actor(call));
}

void tournaments_post_cancel(Call *call) {
    act(call, cancel);
}

static void pause_rounds(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (is_organiser(call, txn, tournament))
        tournament_pause(txn, tournament, true);
}

void tournaments_post_pause(Call *call) {
    act(call, pause_rounds);
}

static void resume(Call *call, Txn *txn, TournamentRecord *tournament) {
    if (is_organiser(call, txn, tournament))
        tournament_pause(txn, tournament, false);
}

void tournaments_post_resume(Call *call) {
    act(call, resume);
}
