#include "server/site/matches/routes/games.h"

#include "api/emit.h"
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

bool games_reach_position(Call *call, Match *match) {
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

void games_replay(Call *call) {
    Match match;
    if (!games_reach_position(call, &match))
        return;
    match_emit_replay(&call->out, &match);
    answer_json(call);
}
