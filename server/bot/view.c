#include "server/bot/view.h"

#include <string.h>

static const char *text_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static const char *text_at(const json_t *object, const char *name) {
    return text_of(json_object_get(object, name));
}

/* The list's size if the text is not in it. */
static size_t find_text(const json_t *list, const char *text) {
    size_t at = 0;
    while (at < json_array_size(list) && strcmp(text_of(json_array_get(list, at)), text) != 0)
        at++;
    return at;
}

static const json_t *of_side(const json_t *match, const char *field, const char *side) {
    return json_object_get(json_object_get(match, field), side);
}

/* `to_move` holds names, and ours may have changed since the bot started. */
static bool is_to_move(const json_t *match, const char *player_id) {
    const char *side = text_at(match, "you");
    size_t seat = find_text(of_side(match, "player_ids", side), player_id);
    const char *name = text_of(json_array_get(of_side(match, "players", side), seat));
    const json_t *to_move = json_object_get(match, "to_move");
    return find_text(to_move, name) < json_array_size(to_move);
}

static void read_opponents(View *view, const json_t *match) {
    const json_t *names = of_side(match, "players", view->side == 'x' ? "o" : "x");
    for (size_t i = 0; i < json_array_size(names); i++) {
        size_t used = strlen(view->opponents);
        snprintf(view->opponents + used, sizeof view->opponents - used, "%s%s", i ? "+" : "",
                 text_of(json_array_get(names, i)));
    }
}

static void read_outcome(View *view, const json_t *result) {
    if (!json_is_object(result)) {
        snprintf(view->outcome, sizeof view->outcome, "aborted");
        return;
    }
    const char *reason = text_at(result, "reason");
    char winner = *text_at(result, "winner");
    bool forfeit = !strcmp(reason, "forfeit");
    bool lost = winner ? winner != view->side : forfeit; /* both sides may forfeit */
    view->lost_on_time = lost && (forfeit || !strcmp(reason, "timeout"));
    const char *word = winner ? "won" : "drawn";
    snprintf(view->outcome, sizeof view->outcome, "%s (%s)", lost ? "lost" : word, reason);
}

static void read_position(View *view, const json_t *match) {
    view->ply = (int)json_integer_value(json_object_get(match, "ply"));
    snprintf(view->last_move, sizeof(Square), "%s", text_at(match, "last_move"));
    const json_t *moves = json_object_get(match, "legal_moves");
    for (size_t i = 0; i < json_array_size(moves) && i < PROGRAM_MAX_MOVES; i++)
        snprintf(view->legal_moves[view->legal_count++], sizeof(Square), "%s",
                 text_of(json_array_get(moves, i)));
}

bool view_read(View *view, const json_t *match, const char *player_id) {
    if (strcmp(text_at(match, "game"), "ultimate") != 0)
        return false;
    const char *status = text_at(match, "status");
    *view = (View){.version = json_integer_value(json_object_get(match, "version")),
                   .side = *text_at(match, "you"),
                   .timed = json_is_object(json_object_get(match, "clock"))};
    if (strcmp(status, "waiting") != 0)
        view->status = strcmp(status, "active") == 0 ? VIEW_ACTIVE : VIEW_OVER;
    snprintf(view->id, sizeof view->id, "%s", text_at(match, "id"));
    read_position(view, match);
    view->my_turn = view->legal_count && is_to_move(match, player_id);
    read_opponents(view, match);
    if (view->status == VIEW_OVER)
        read_outcome(view, json_object_get(match, "result"));
    return true;
}

int view_read_history(Square history[PROGRAM_MAX_MOVES], const json_t *list) {
    const json_t *items = json_object_get(list, "items");
    size_t count = 0;
    for (; count < json_array_size(items) && count < PROGRAM_MAX_MOVES; count++)
        snprintf(history[count], sizeof(Square), "%s",
                 text_at(json_array_get(items, count), "move"));
    return (int)count;
}
