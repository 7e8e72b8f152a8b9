/* Rows in JSON, as a grid with a column for each key, in the order in which they first appear. */
#include <stdlib.h>

#include "api/wording.h"
#include "common/memory.h"
#include "server/features/class_lists/grid.h"
#include "server/features/class_lists/headings.h"
#include "server/features/class_lists/refusal.h"

typedef struct {
    json_t *columns; /* an object, with the column of each key */
    const char *keys[GRID_MAX_COLUMNS];
    HeadingKind kinds[GRID_MAX_COLUMNS];
    int count;
} Keys;

static bool mean_the_same(HeadingKind a, HeadingKind b) {
    return (a == b && heading_tells_who(a)) || (heading_is_plain_id(a) && heading_is_plain_id(b));
}

/* One object may say "Nom" where the others say "name", and then shares their column. Returns -1 if
 * there is no room for another. */
static int find_column(Keys *keys, const char *key, const json_t *object, char *const *texts) {
    const json_t *known = json_object_get(keys->columns, key);
    if (known)
        return (int)json_integer_value(known);
    HeadingKind kind = heading_of(key).kind;
    for (int column = 0; column < keys->count; column++)
        if (mean_the_same(kind, keys->kinds[column]) && !texts[column] &&
            !json_object_get(object, keys->keys[column]))
            return column;
    if (keys->count == GRID_MAX_COLUMNS)
        return -1;
    json_object_set_new_nocheck(keys->columns, key, json_integer(keys->count));
    keys->keys[keys->count] = json_object_iter_key(json_object_iter_at(keys->columns, key));
    keys->kinds[keys->count] = kind;
    return keys->count++;
}

static bool is_a_cell(const json_t *value) {
    return json_is_string(value) || json_is_integer(value) || json_is_null(value);
}

/* To be freed. It is "" for all but a text or a whole number. */
static char *text_of(const json_t *value) {
    Buffer text = {0};
    Span trimmed = json_is_string(value)
                       ? unicode_trim(json_string_value(value), strlen(json_string_value(value)))
                       : span_of("");
    buffer_add(&text, trimmed.bytes, trimmed.size);
    if (json_is_integer(value))
        buffer_integer(&text, json_integer_value(value));
    return text.data;
}

/* Other keys may hold anything, such as a list of marks. */
static bool must_be_a_cell(HeadingKind kind) {
    return heading_is_of_names(kind) || heading_is_plain_id(kind) || kind == HEADING_PLAYER ||
           kind == HEADING_PLAYER_ID;
}

static bool read_values(Keys *keys, json_t *object, int number, char **texts, Problem *problem) {
    if (!json_is_object(object))
        return refuse_list(number, problem, "not_a_row",
                           "A row is an object, such as {\"name\": \"Ada\", \"id\": \"007\"}.");
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        int column = find_column(keys, key, object, texts);
        if (column < 0)
            return refuse_too_many_columns(number, problem);
        if (!is_a_cell(value) && must_be_a_cell(keys->kinds[column]))
            return refuse_list(number, problem, "not_a_row", "%s must be text.",
                               wording_quote(key).text);
        free(texts[column]);
        texts[column] = text_of(value);
    }
    return true;
}

static bool add_row(Grid *grid, Keys *keys, json_t *row, Problem *problem) {
    json_auto_t *object = json_is_string(row) ? json_pack("{sO}", "name", row) : json_incref(row);
    char *texts[GRID_MAX_COLUMNS] = {0};
    int number = grid->count + 1;
    bool is_good = read_values(keys, object, number, texts, problem);
    if (is_good)
        grid->rows[grid->count++] = grid_make_row(number, (const char **)texts, keys->count);
    for (int column = 0; column < keys->count; column++)
        free(texts[column]);
    return is_good;
}

bool grid_from_json(const json_t *rows, Grid *grid, Problem *problem) {
    size_t count = json_array_size(rows);
    *grid = (Grid){memory_new((count + 1) * sizeof(GridRow)), .last_row = (int)count};
    Keys keys = {json_object()};
    bool is_good = true;
    for (size_t i = 0; is_good && i < count; i++)
        is_good = add_row(grid, &keys, json_array_get(rows, i), problem);
    grid->keys = grid_make_row(0, keys.keys, keys.count);
    json_decref(keys.columns);
    return is_good;
}
