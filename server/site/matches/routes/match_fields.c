#include "server/site/matches/routes/match_fields.h"

#include "api/emit.h"
#include "api/game_view.h"
#include "rules/options.h"
#include "server/site/calls/answer.h"
#include "server/site/players/accounts.h"

static const int64_t NOBODY = INT64_MAX;

Side match_fields_side(const json_t *object, const char *name) {
    if (field_is(object, name, "x"))
        return SIDE_X;
    return field_is(object, name, "o") ? SIDE_O : SIDE_NONE;
}

bool match_fields_settings(Call *call, MatchSettings *settings) {
    bool is_new = field_given(call->body, "game");
    const Game *game = settings->game = is_new ? field_game(call->body, "game") : settings->game;
    settings->rated = field_bool(call->body, "rated", !is_new && settings->rated);
    const json_t *options = json_object_get(call->body, "options");
    if ((is_new || options) &&
        !game_options_read(game, options, &settings->options, &call->problem))
        return false;
    if ((is_new || field_given(call->body, "clock")) &&
        !clock_fields_read(call->body, &settings->clock, &call->problem))
        return false;
    const GameOption *variant = options_find_variant(game, &settings->options);
    if (settings->rated && variant)
        return problem_field(&call->problem, "rated",
                             "A variant cannot be rated. Leave \"%s\" out of \"options\", or play "
                             "unrated.",
                             variant->name);
    return !settings->rated || !options_fix_a_shuffle(game, &settings->options) ||
           problem_field(&call->problem, "rated",
                         "A rated match needs a layout that the server has shuffled. Leave it out "
                         "of \"options\", or play unrated.");
}

FilterFlag match_fields_flag(const json_t *object, const char *name) {
    if (!field_given(object, name))
        return FILTER_ANY;
    return field_bool(object, name, false) ? FILTER_YES : FILTER_NO;
}

PlayerKey match_fields_player(const Call *call, Store *store, const char *field) {
    const char *name = field_text(call->query, field);
    PlayerRecord player;
    if (!name)
        return 0;
    return account_find(store, name, &player, &(Problem){0}) ? player.person.key : NOBODY;
}

static int64_t read_tournament(const Call *call, Store *store) {
    const char *id = field_text(call->query, "tournament");
    if (!id)
        return 0;
    int64_t key = store_find_tournament_key(store, id);
    return key ? key : NOBODY;
}

MatchFilter match_fields_filter(const Call *call, Store *store) {
    MatchFilter filter = {.game = field_game(call->query, "game"),
                          .player = match_fields_player(call, store, "player"),
                          .invited = match_fields_player(call, store, "invited"),
                          .viewer = call_player(call),
                          .tournament = read_tournament(call, store),
                          .open = match_fields_flag(call->query, "open"),
                          .rated = match_fields_flag(call->query, "rated"),
                          .computer = match_fields_flag(call->query, "computer"),
                          .since_at = field_integer(call->query, "since", INT64_MIN),
                          .until_at = field_integer(call->query, "until", INT64_MAX)};
    int status = field_choice(call->query, "status", MATCH_STATUS_NAMES);
    filter.statuses = status < 0 ? 0 : 1U << status;
    /* An invitation that was declined, or has expired, is no longer one. */
    if (filter.invited && !filter.statuses)
        filter.statuses = 1U << MATCH_WAITING;
    return filter;
}

void match_fields_refuse_move(Call *call, const Match *position) {
    Headers headers = answer_begin_problem(call);
    emit_integer(&call->out, "ply", position->ply);
    game_emit_options(&call->out, position->game, &position->options);
    game_emit_legal_moves(&call->out, position->game, &position->state);
    answer_end_problem(call, &headers);
}
