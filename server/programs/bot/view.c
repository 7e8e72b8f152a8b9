#include "server/programs/bot/view.h"

#include <string.h>

#include "api/clock_fields.h"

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

/* By id where the match tells it, since a name can be changed at will. */
static void read_creator(View *view, const json_t *match) {
    view->creator = view->creator_id = text_at(match, "creator");
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        size_t seat = find_text(of_side(match, "players", side_name(side)), view->creator);
        const json_t *id = json_array_get(of_side(match, "player_ids", side_name(side)), seat);
        view->creator_id = id ? text_of(id) : view->creator_id;
    }
}

static char find_invited_side(const json_t *invitations, const char *player_id) {
    for (size_t i = 0; i < json_array_size(invitations); i++)
        if (!strcmp(text_at(json_array_get(invitations, i), "id"), player_id))
            return *text_at(json_array_get(invitations, i), "side");
    return 0;
}

bool view_read(View *view, json_t *match, const char *player_id) {
    if (!*text_at(match, "game"))
        return false;
    const char *status = text_at(match, "status");
    *view =
        (View){match,
               text_at(match, "id"),
               text_at(match, "game"),
               text_at(match, "tournament"),
               field_integer(match, "version", 0),
               .side = *text_at(match, "you"),
               .in_tournament = *text_at(match, "tournament"),
               .is_hosted = json_is_object(json_object_get(match, "programs")),
               .ply = (int)field_integer(match, "ply", 0),
               .opening_plies = (int)field_integer(match, "opening_plies", 0),
               .last_move = field_text(match, "last_move"),
               .legal_moves = json_object_get(match, "legal_moves"),
               .invited_side = find_invited_side(json_object_get(match, "invitations"), player_id)};
    if (strcmp(status, "waiting") != 0)
        view->status = strcmp(status, "active") == 0 ? VIEW_ACTIVE : VIEW_OVER;
    view->my_turn = json_array_size(view->legal_moves) && is_to_move(match, player_id);
    view->is_other_sides_turn =
        view->status == VIEW_ACTIVE && *text_at(match, "turn") != view->side;
    /* A match without a clock is a problem to this reader, which leaves all zeroes as it should. */
    clock_fields_read(match, &view->clock, &(Problem){0});
    view->left_ms =
        field_integer(json_object_get(match, "clock"), view->side == 'x' ? "x_ms" : "o_ms", 0);
    read_creator(view, match);
    read_opponents(view, match);
    view->was_no_show = field_is(json_object_get(match, "aborted"), "reason", "no_show");
    view->lost_on_time = view->was_no_show && !view->left_ms;
    if (view->status == VIEW_OVER)
        read_outcome(view, json_object_get(match, "result"));
    return true;
}
