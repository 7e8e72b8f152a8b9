/* Games without a match. */
#include "api/analysis_view.h"
#include "api/emit.h"
#include "api/game_view.h"
#include "api/opening.h"
#include "api/wording.h"
#include "rules/options.h"
#include "server/base/secrets.h"
#include "server/routes/calls/answer.h"
#include "server/routes/calls/limits.h"
#include "server/routes/calls/paging.h"
#include "server/routes/resources/match_fields.h"
#include "server/site/computer/computer.h"

enum { DEFAULT_ANALYSIS_MS = 100 };

static const Field LIST_QUERY[] = {PAGING_FIELDS, {0}};

static void get_games(Call *call) {
    Page page;
    if (!page_begin(call, "games", &page)) {
        answer_problem(call);
        return;
    }
    Cursor next = page.after;
    for (size_t i = 0; i < page.limit && (uint64_t)next.keys[0] < (uint64_t)game_count(); i++)
        game_emit(&call->out, game_at((int)next.keys[0]++));
    page_end(call, &page, (uint64_t)next.keys[0] < (uint64_t)game_count() ? &next : NULL);
    answer_json(call);
}

static bool start_position(Call *call, Match *match) {
    const Game *game = game_find(call->parameters[0]);
    GameOptions options;
    if (!game)
        return problem_set(&call->problem, PROBLEM_NOT_FOUND,
                           "There is no game called %s. GET /v1/games lists them.",
                           wording_quote(call->parameters[0]).text);
    if (!game_options_read(game, json_object_get(call->body, "options"), &options, &call->problem))
        return false;
    options_complete(game, &options, secret_draw, NULL);
    *match = match_new(game, &options, (ClockControl){0});
    return true;
}

/* Plays the body's moves. False has answered the call. */
static bool reach_position(Call *call, Match *match) {
    if (!start_position(call, match)) {
        answer_problem(call);
        return false;
    }
    Buffer moves = {0};
    bool is_legal =
        moves_replay(match, json_object_get(call->body, "moves"), &moves, &call->problem);
    buffer_free(&moves);
    if (!is_legal)
        match_fields_refuse_move(call, match);
    return is_legal;
}

/* More moves than a game can have are let in, so that the first bad one can be named. */
#define POSITION_FIELDS                                                                            \
    {"options", FIELD_OPTIONS}, {                                                                  \
        "moves", FIELD_LIST, .max = 2L * GAME_MAX_PLIES, .required = true                          \
    }

static const Field REPLAY_BODY[] = {POSITION_FIELDS, {0}};

static void post_replay(Call *call) {
    Match match;
    if (!reach_position(call, &match))
        return;
    match_emit_replay(&call->out, &match);
    answer_json(call);
}

static const Field ANALYSIS_BODY[] = {POSITION_FIELDS, {"time_ms", FIELD_INTEGER, 10, 5000}, {0}};

static void analyse(Call *call, void *engine) {
    EngineAnalysis analysis;
    computer_analyse(call->site->computer, engine, call->scratch,
                     field_integer(call->body, "time_ms", DEFAULT_ANALYSIS_MS), &analysis);
    analysis_emit(&call->out, call->scratch, &analysis);
}

static void post_analysis(Call *call) {
    Match *position = call_scratch(call, sizeof *position, NULL);
    if (!reach_position(call, position))
        return;
    if (position->game->result(&position->state).reason) {
        analysis_emit(&call->out, position, &(EngineAnalysis){0});
        answer_json(call);
    } else if (!limits_spend(call, RATE_ANALYSIS, NULL,
                             (int)(field_integer(call->body, "time_ms", DEFAULT_ANALYSIS_MS) + 99) /
                                 100)) {
        answer_problem(call);
    } else {
        call_compute(call, computer_analysts(call->site->computer), analyse, answer_json);
    }
}

const Route GAME_ROUTES[] = {
    {"GET", "/v1/games", get_games, .query = LIST_QUERY},
    {"POST", "/v1/games/{game}/replay", post_replay, .body = REPLAY_BODY},
    {"POST", "/v1/games/{game}/analysis", post_analysis, ACCESS_PLAYER, ANALYSIS_BODY},
    {0},
};
