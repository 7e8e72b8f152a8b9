/* The ways in which a match comes to be. */
#include <stdlib.h>

#include "api/opening.h"
#include "rules/engine/engine.h"
#include "rules/options.h"
#include "server/base/secrets.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/idempotency.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/routes/match_fields.h"

typedef struct {
    Snapshot *(*make)(Call *call, Txn *txn, const MatchPlan *plan, bool *created);
    MatchPlan plan;
} Making;

static void write_match(Call *call, Txn *txn) {
    if (idempotency_is_repeat(call, txn)) {
        if (!call->problem.code)
            call_set_match(call, deadlines_load_and_flag(txn, call->receipt->resource));
        return;
    }
    const Making *making = call->scratch;
    bool created = false;
    call_set_match(call, making->make(call, txn, &making->plan, &created));
    if (call->problem.code)
        return;
    call->status = created ? 201 : 200;
    presence_note(&call->site->seen_matches, call->match->record.key, txn->now_ms);
    idempotency_keep(call, txn, call->match->record.id);
}

static void clear_making(void *making) {
    free(((Making *)making)->plan.opening);
}

static void make_match(Call *call, const Making *making) {
    *(Making *)call_scratch(call, sizeof *making, clear_making) = *making;
    call_write(call, write_match, answer_match);
}

static const char *const TEAM_ORDERS[] = {"any", "rotate", NULL};
static const Field CREATE_BODY[] = {
    SETTINGS_FIELDS,
    SIDE_FIELD,
    {"opening", FIELD_MOVES, .max = GAME_MAX_PLIES},
    {"opponent", FIELD_TEXT},
    {"computer", FIELD_INTEGER, 1, ENGINE_LEVELS},
    {"team_size", FIELD_INTEGER, 1, MATCH_MAX_TEAM},
    {"team_order", FIELD_CHOICE, .choices = TEAM_ORDERS},
    {"teammates", FIELD_LIST, .max = MATCH_MAX_TEAM - 1},
    {"opponents", FIELD_LIST, .max = MATCH_MAX_TEAM},
    {0},
};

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

static bool read_plan(Call *call, MatchPlan *plan) {
    plan->side = match_fields_side(call->body, "side");
    plan->team_size = (int)field_integer(call->body, "team_size", 1);
    plan->computer_level = (int)field_integer(call->body, "computer", 0);
    plan->rotate = field_is(call->body, "team_order", "rotate");
    return match_fields_settings(call, &plan->settings) &&
           read_invitees(call, "teammates", plan->team_size - 1, &plan->teammates) &&
           read_invitees(call, "opponents", plan->team_size, &plan->opponents) &&
           read_opponent(call, plan) && check_plan(call, plan);
}

static Snapshot *create(Call *call, Txn *txn, const MatchPlan *plan, bool *created) {
    *created = true;
    return seating_create(txn, call_player(call), plan);
}

/* The layout is drawn now, since an opening is legal or not only on one. False has answered. */
static bool read_opening(Call *call, MatchPlan *plan) {
    MatchSettings *settings = &plan->settings;
    if (!field_list_size(call->body, "opening"))
        return true;
    options_complete(settings->game, &settings->options, secret_draw, NULL);
    Match position = match_new(settings->game, &settings->options, settings->clock);
    Buffer moves = {0};
    if (opening_replay(&position, json_object_get(call->body, "opening"), &moves, &call->problem)) {
        plan->opening = moves.data;
        return true;
    }
    buffer_free(&moves);
    match_fields_refuse_move(call, &position);
    return false;
}

static void post_match(Call *call) {
    Making making = {create};
    if (!read_plan(call, &making.plan))
        answer_problem(call);
    else if (read_opening(call, &making.plan))
        make_match(call, &making);
}

static const Field MATCHMAKING_BODY[] = {SETTINGS_FIELDS, {0}};

static Snapshot *find(Call *call, Txn *txn, const MatchPlan *plan, bool *created) {
    return seating_find(txn, call_player(call), &plan->settings, created);
}

static void post_matchmaking(Call *call) {
    Making making = {find};
    if (match_fields_settings(call, &making.plan.settings))
        make_match(call, &making);
    else
        answer_problem(call);
}

static Snapshot *rematch(Call *call, Txn *txn, const MatchPlan *plan, bool *created) {
    (void)plan;
    Snapshot *match = deadlines_load_and_flag(txn, call->parameters[0]);
    return match ? seating_rematch(txn, match, call_player(call), created) : NULL;
}

static void post_rematch(Call *call) {
    make_match(call, &(Making){rematch});
}

const Route LOBBY_ROUTES[] = {
    {"POST", "/v1/matches", post_match, ACCESS_PLAYER, CREATE_BODY, FORMAT_QUERY},
    {"POST", "/v1/matchmaking", post_matchmaking, ACCESS_PLAYER, MATCHMAKING_BODY, FORMAT_QUERY},
    {"POST", "/v1/matches/{id}/rematch", post_rematch, ACCESS_PLAYER, NULL, FORMAT_QUERY},
    {0},
};
