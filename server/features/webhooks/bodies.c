#include "server/features/webhooks/bodies.h"

#include <stdlib.h>
#include <string.h>

/* The members of a match or a tournament, at any depth, that hold a name or a list of names. A
 * player may be called "x" or "finished", so no other text may be taken for one. */
static const char *const NAME_MEMBERS[] = {
    "by",    "creator",   "draw_offered_by", "entered", "entrants",  "invited",     "left_out",
    "name",  "organiser", "organisers",      "player",  "players",   "resigned_by", "resting",
    "seeds", "tie_order", "to_move",         "winners", "withdrawn", NULL};

json_t *body_parse(const char *text) {
    return json_loads(text, 0, NULL);
}

bool body_store_in(json_t *body, char **text) {
    json_t *before = body_parse(*text);
    char *after = json_equal(before, body) ? NULL : json_dumps(body, BODY_DUMP_FLAGS);
    json_decref(before);
    json_decref(body);
    if (after) {
        free(*text);
        *text = after;
    }
    return after;
}

void body_replace_text(json_t *body, const char *object, const char *member, const char *text) {
    json_t *data = json_object_get(body, "data");
    json_t *holder = object ? json_object_get(data, object) : data;
    if (json_is_string(json_object_get(holder, member)))
        json_object_set_new(holder, member, text ? json_string(text) : json_null());
}

static bool is_name_member(const char *key) {
    const char *const *member = NAME_MEMBERS;
    while (*member && strcmp(*member, key) != 0)
        member++;
    return *member;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as our own JSON is
static void replace_within(json_t *value, bool has_names, Renamer renamer, void *context) {
    const char *key, *other;
    size_t index;
    json_t *item;
    if (has_names && json_is_string(value) && (other = renamer(json_string_value(value), context)))
        json_string_set(value, other);
    json_array_foreach(value, index, item) {
        replace_within(item, has_names, renamer, context);
    }
    json_object_foreach(value, key, item) { /* `players` has a list for each side */
        replace_within(item, is_name_member(key) || (has_names && json_is_array(item)), renamer,
                       context);
    }
}

/* The `name` of the data itself is a tournament's title. */
void body_replace_names(json_t *body, Renamer renamer, void *context) {
    const char *key;
    json_t *item;
    json_object_foreach(json_object_get(body, "data"), key, item) {
        if (strcmp(key, "name") != 0)
            replace_within(item, is_name_member(key), renamer, context);
    }
}
