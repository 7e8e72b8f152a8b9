/* The ways in which a match comes to be. */
#include <stdlib.h>

#include "api/opening.h"
#include "rules/options.h"
#include "server/base/secrets.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/idempotency.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/openapi.h"
#include "server/site/matches/routes/match_fields.h"

/* Whether the request was carried out before, in which case the call has that match. */
static bool is_repeat(Call *call, Txn *txn) {
    if (!idempotency_is_repeat(call, txn))
        return false;
    if (!call->problem.code)
        call_set_match(call, deadlines_load_and_flag(txn, call->receipt->resource));
    return true;
}

static void keep_match(Call *call, Txn *txn, Snapshot *match, bool is_new) {
    call_set_match(call, match);
    if (call->problem.code)
        return;
    call->status = is_new ? 201 : 200;
    presence_note(&call->site->seen_matches, match->record.key, txn->now_ms);
    idempotency_keep(call, txn, match->record.id);
}

static bool read_invitees(Call *call, const char *field, int room, Invitees *invitees) {
    *invitees = (Invitees){field, .count = (int)field_list_size(call->body, field)};
    for (int i = 0; i < invitees->count; i++)
        invitees->names[i] = field_list_item(call->body, field, (size_t)i);
    return invitees->count <= room ||
           problem_field(&call->problem, field,
                         "\"%s\" has %d names, but \"team_size\" leaves room for %d.", field,
                         invitees->count, room);
}

static bool read_opponent(Call *call, MatchPlan *plan) {
    const char *name = field_text(call->body, "opponent");
    if (!name)
        return true;
    if (plan->opponents.count || plan->team_size > 1)
        return problem_field(&call->problem, "opponent",
                             "\"opponent\" takes the whole other side of a match between two "
                             "players. For teams, list the names in \"opponents\" alone.");
    plan->opponents = (Invitees){"opponent", {name}, 1};
    return true;
}

static bool check_plan(Call *call, const MatchPlan *plan) {
    if (plan->computer_level && plan->opponents.count)
        return problem_field(&call->problem, "computer",
                             "The computer takes the whole other side, so leave \"%s\" out.",
                             plan->opponents.field);
    if (plan->settings.rated && field_list_size(call->body, "opening"))
        return problem_field(&call->problem, "rated",
                             "A match with an \"opening\" cannot be rated.");
    return !plan->settings.rated || (plan->team_size == 1 && !plan->computer_level) ||
           problem_field(&call->problem, "rated",
                         "A rated match has one player a side, and no computer.");
}

static Waiting read_waiting(const Call *call) {
    return (Waiting){.is_unlisted = !field_bool(call->body, "listed", true),
                     .host_confirms = field_bool(call->body, "host_confirms", false),
                     .wait_ms = field_integer(call->body, "wait_ms", 0)};
}

static bool read_plan(Call *call, MatchPlan *plan) {
    plan->waiting = read_waiting(call);
    plan->side = match_fields_side(call->body, "side");
    plan->team_size = (int)field_integer(call->body, "team_size", 1);
    plan->computer_level = (int)field_integer(call->body, "computer", 0);
    plan->rotate = field_is(call->body, "team_order", "rotate");
    return match_fields_settings(call, &plan->settings) &&
           read_invitees(call, "teammates", plan->team_size - 1, &plan->teammates) &&
           read_invitees(call, "opponents", plan->team_size, &plan->opponents) &&
           read_opponent(call, plan) && check_plan(call, plan);
}

/* The layout is drawn now, since an opening is legal or not only on one. False has answered. */
static bool read_opening(Call *call, MatchPlan *plan) {
    MatchSettings *settings = &plan->settings;
    if (!field_list_size(call->body, "opening"))
        return true;
    options_complete(settings->game, &settings->options, secret_draw, NULL);
    Match position = match_new(settings->game, &settings->options, settings->clock);
    Buffer moves = {0};
    const json_t *given = json_object_get(call->body, "opening");
    bool is_legal = moves_replay(&position, given, false, &moves, &call->problem);
    plan->opening = moves.data;
    if (!is_legal)
        match_fields_refuse_move(call, &position);
    return is_legal;
}

static void write_match(Call *call, Txn *txn) {
    if (!is_repeat(call, txn))
        keep_match(call, txn, seating_create(txn, call_player(call), CALL_STATE(call, MatchPlan)),
                   true);
}

static void clear_plan(Call *call) {
    free(CALL_STATE(call, MatchPlan)->opening);
}

static void ask_about_opening(Call *call, Reading *reading) {
    const MatchPlan *plan = CALL_STATE(call, MatchPlan);
    Match start = match_new(plan->settings.game, &plan->settings.options, plan->settings.clock);
    EACH_FEATURE_WITH (refuse_opening, feature) {
        Snapshot *shown =
            feature->refuse_opening(reading, call_player(call), &start, plan->opening);
        call_set_match(call, shown);
        shared_release(shown);
        if (call->problem.code)
            return;
    }
}

static void make_match(Call *call) {
    call_write(call, write_match, answer_match);
}

void lobby_create(Call *call) {
    MatchPlan *plan = CALL_NEW_STATE(call, MatchPlan, clear_plan);
    if (!read_plan(call, plan)) {
        answer_problem(call);
        return;
    }
    if (!read_opening(call, plan))
        return;
    if (plan->computer_level && plan->opening)
        call_read(call, ask_about_opening, make_match);
    else
        make_match(call);
}

bool lobby_check_search(Call *call) {
    return match_fields_settings(call, CALL_NEW_STATE(call, MatchSettings, NULL));
}

void lobby_write_search(Call *call, Txn *txn) {
    if (is_repeat(call, txn))
        return;
    bool is_new = false;
    Snapshot *match = seating_find(txn, call_player(call), CALL_STATE(call, MatchSettings),
                                   match_fields_flag(call->body, "bots"), &is_new);
    keep_match(call, txn, match, is_new);
}

void lobby_write_rematch(Call *call, Txn *txn) {
    Snapshot *first =
        is_repeat(call, txn) ? NULL : deadlines_load_and_flag(txn, call->parameters[0]);
    if (!first)
        return;
    bool is_new = false;
    Waiting waiting = read_waiting(call);
    Snapshot *match = seating_rematch(txn, first, call_player(call), &waiting, &is_new);
    keep_match(call, txn, match, is_new);
}
