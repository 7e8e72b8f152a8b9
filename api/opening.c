#include "api/opening.h"

#include <string.h>

#include "api/emit.h"
#include "api/wording.h"
#include "db/list.h"
#include "rules/options.h"

bool moves_replay(Match *match, const json_t *list, bool may_end, Buffer *moves, Problem *problem) {
    buffer_text(moves, "");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *given = json_string_value(json_array_get(list, i));
        char reason[GAME_REASON_SIZE], move[GAME_MOVE_TEXT_SIZE];
        Match after = *match;
        if (!match_replay_move(&after, given, reason))
            return problem_set(problem, PROBLEM_ILLEGAL_MOVE,
                               "The move at ply %zu, %s, is not legal: %s.", i,
                               wording_quote(given).text, reason) ||
                   problem_name_rule(problem, game_name_rule(after.game, reason));
        if (!may_end && after.game->result(&after.state).reason)
            return problem_set(
                       problem, PROBLEM_ILLEGAL_MOVE,
                       "The move at ply %zu, %s, ends the game, and so cannot be in an opening.", i,
                       wording_quote(given).text) ||
                   problem_name_rule(problem, "ends_the_game");
        *match = after;
        buffer_text(moves, i ? " " : "");
        buffer_add(moves, move, match->game->format_move(match->last_move, move));
    }
    return true;
}

static bool require_layout(const MatchSettings *settings, Problem *problem) {
    const Game *game = settings->game;
    for (const GameOption *option = game->options; option < game->options + game->option_count;
         option++)
        if (options_is_unshuffled(option, &settings->options))
            return problem_field(problem, "openings",
                                 "A move is legal or not only on a known layout, so chosen "
                                 "openings need \"%s\" in the options.",
                                 option->name);
    return true;
}

bool openings_read(const MatchSettings *settings, const json_t *lines, Openings *openings,
                   Match *position, Problem *problem) {
    if (!require_layout(settings, problem))
        return false;
    *openings = (Openings){0};
    for (size_t i = 0; i < json_array_size(lines); i++) {
        Buffer moves = {0};
        *position = match_new(settings->game, &settings->options, settings->clock);
        bool is_legal = moves_replay(position, json_array_get(lines, i), false, &moves, problem);
        *LIST_ADD(openings) = moves.data;
        const char *rule = problem->rule;
        if (!is_legal)
            return problem_set(problem, problem->code, "Opening %zu: %s", i + 1, problem->detail) ||
                   problem_name_rule(problem, rule);
    }
    return true;
}

size_t opening_format(const Game *game, const DrawnOpening *opening,
                      char moves[DRAWN_OPENING_TEXT_SIZE]) {
    size_t length = 0;
    for (int i = 0; i < opening->count; i++) {
        if (i)
            moves[length++] = ' ';
        length += game->format_move(opening->moves[i], moves + length);
    }
    moves[length] = '\0';
    return length;
}

/* They are most of an export's record and need no escapes, so they are copied in one pass. */
void moves_emit(Buffer *out, const char *name, const char *moves) {
    emit_list(out, name);
    if (*moves) {
        buffer_grow(out, 3 * strlen(moves) + 2);
        char *at = out->data + out->size;
        for (*at++ = '"'; *moves; moves++) {
            if (*moves == ' ')
                at = mempcpy(at, "\",\"", 3);
            else
                *at++ = *moves;
        }
        *at++ = '"';
        out->size = (size_t)(at - out->data);
    }
    emit_list_end(out);
}

void openings_add(Openings *openings, const char *moves) {
    *LIST_ADD(openings) = memory_copy_text(moves);
}

void openings_free(Openings *openings) {
    for (int i = 0; i < openings->count; i++)
        free(openings->items[i]);
    free(openings->items);
    *openings = (Openings){0};
}
