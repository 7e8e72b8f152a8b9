/* Games without a match. */
#include "api/game_view.h"
#include "api/opening.h"
#include "api/wording.h"
#include "rules/options.h"
#include "server/base/secrets.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/paging.h"
#include "server/site/matches/openapi.h"
#include "server/site/matches/routes/match_fields.h"

void games_list(Call *call) {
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

static void refuse_move(Call *call) {
    match_fields_refuse_move(call, CALL_STATE(call, Match));
}

bool games_check_position(Call *call) {
    Match *match = CALL_NEW_STATE(call, Match, NULL);
    if (!start_position(call, match))
        return false;
    Buffer moves = {0};
    if (!moves_replay(match, json_object_get(call->body, "moves"), true, &moves, &call->problem))
        call->on_problem = refuse_move;
    buffer_free(&moves);
    return !call->problem.code;
}

void games_replay(Call *call) {
    match_emit_replay(&call->out, CALL_STATE(call, Match));
    answer_json(call);
}
