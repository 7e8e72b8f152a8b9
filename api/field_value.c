#include "api/field_value.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/times.h"
#include "api/unicode.h"

#define DIGITS "0123456789"

static Span trimmed(const json_t *string) {
    return unicode_trim(json_string_value(string), json_string_length(string));
}

bool field_value_is_blank(const json_t *value) {
    return json_is_string(value) && trimmed(value).size == 0;
}

bool field_value_is_word(const json_t *value, const char *word) {
    return json_is_string(value) && span_is_word(trimmed(value), word);
}

/* Each reader returns a new reference to the canonical form, or NULL. A variable of jansson's
 * json_auto_t gives its own reference up at the end of its scope. */
static json_t *read_trimmed(json_t *value) {
    if (!json_is_string(value))
        return NULL;
    Span text = trimmed(value);
    if (text.size == json_string_length(value))
        return json_incref(value);
    return json_stringn_nocheck(text.bytes, text.size);
}

static json_t *read_text(const Field *field, json_t *value) {
    if (!json_is_string(value))
        return NULL;
    json_t *text = field->kind == FIELD_SECRET ? json_incref(value) : read_trimmed(value);
    int64_t count = (int64_t)unicode_count(json_string_value(text), json_string_length(text));
    if (!field->max || (count >= field->min && count <= field->max))
        return text;
    json_decref(text);
    return NULL;
}

bool field_value_has_thousands(const json_t *value) {
    static const char *const SEPARATORS[] = {".", ",", "'", " ", "\u00A0", "\u202F", "\u2019"};
    if (!json_is_string(value))
        return false;
    Span text = trimmed(value);
    text = span_skip(text, span_starts_with(text, "+") || span_starts_with(text, "-"));
    size_t lead = strspn(text.bytes, DIGITS);
    if (lead < 1 || lead > 3 || strspn(text.bytes, "0") == lead)
        return false;
    text = span_skip(text, lead);
    for (size_t i = 0; i < sizeof SEPARATORS / sizeof *SEPARATORS; i++)
        if (span_starts_with(text, SEPARATORS[i]))
            return strspn(text.bytes + strlen(SEPARATORS[i]), DIGITS) == 3;
    return false;
}

/* A form has only text, so "3.0" is forgiven as 3.0 is. */
static bool parse_integer(Span text, int64_t *number) {
    char *end;
    errno = 0;
    *number = strtoll(text.bytes, &end, 10);
    if (errno || end == text.bytes)
        return false;
    if (end[0] == '.' && end[1] == '0')
        end += 1 + strspn(end + 1, "0");
    return end == text.bytes + text.size;
}

static bool to_integer(const json_t *value, int64_t *number) {
    if (json_is_string(value))
        return !field_value_has_thousands(value) && parse_integer(trimmed(value), number);
    if (json_is_integer(value)) {
        *number = json_integer_value(value);
        return true;
    }
    /* From 2^53 on, a real may already be a neighbour of what was sent. */
    double real = json_real_value(value);
    if (!json_is_real(value) || fabs(real) >= 0x1p53 || real != trunc(real))
        return false;
    *number = (int64_t)real;
    return true;
}

static json_t *read_integer(const Field *field, const json_t *value) {
    int64_t number;
    bool fits = to_integer(value, &number) && number >= field->min && number <= field->max;
    return fits ? json_integer(number) : NULL;
}

/* A browser sends a ticked box as "on". */
static json_t *read_bool(json_t *value) {
    static const char *const WORDS[] = {"false", "true", "0", "1", "off", "on"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++)
        if (field_value_is_word(value, WORDS[i]))
            return json_boolean(i % 2); /* each false word is followed by its true one */
    return json_is_boolean(value) ? json_incref(value) : NULL;
}

static json_t *read_choice(const Field *field, const json_t *value) {
    for (const char *const *choice = field->choices; *choice; choice++)
        if (field_value_is_word(value, *choice))
            return json_string_nocheck(*choice);
    return NULL;
}

static json_t *read_time(json_t *value) {
    json_auto_t *text = read_trimmed(value);
    int64_t time_ms;
    return text && time_parse(json_string_value(text), &time_ms) ? json_integer(time_ms) : NULL;
}

static json_t *read_game(json_t *value) {
    json_auto_t *text = read_trimmed(value);
    const Game *game = text ? game_find(json_string_value(text)) : NULL;
    return game ? json_string_nocheck(game->word.id) : NULL;
}

static json_t *split_at_commas(const json_t *value) {
    json_t *list = json_array();
    const char *rest = field_value_is_blank(value) ? NULL : json_string_value(value);
    while (rest) {
        size_t size = strcspn(rest, ",");
        Span item = unicode_trim(rest, size);
        json_array_append_new(list, json_stringn_nocheck(item.bytes, item.size));
        rest = rest[size] ? rest + size + 1 : NULL;
    }
    return list;
}

/* A list of at most `max` items, each as `read_item` gives it. A string is first split. */
static json_t *read_items(json_t *value, int64_t max, json_t *(*split)(const json_t *string),
                          json_t *(*read_item)(json_t *item)) {
    json_auto_t *given = json_is_string(value) ? split(value) : json_incref(value);
    if (!json_is_array(given) || (int64_t)json_array_size(given) > max)
        return NULL;
    json_auto_t *list = json_array();
    for (size_t i = 0; i < json_array_size(given); i++)
        if (json_array_append_new(list, read_item(json_array_get(given, i))) != 0)
            return NULL; /* the item was NULL, and so is not of its kind */
    return json_incref(list);
}

static json_t *split_moves(const json_t *value) {
    static const char SEPARATORS[] = ", \t\r\n";
    const char *rest = json_string_value(value);
    json_t *list = json_array();
    for (size_t size; *(rest += strspn(rest, SEPARATORS)); rest += size) {
        size = strcspn(rest, SEPARATORS);
        json_array_append_new(list, json_stringn_nocheck(rest, size));
    }
    return list;
}

static json_t *read_line(json_t *value) {
    return read_items(value, INT64_MAX, split_moves, read_trimmed);
}

/* "a:2" gives "a" to the first member and "2" to the second. */
static json_t *split_group(const Field *members, const char *text) {
    json_auto_t *group = json_object();
    for (const Field *member = members; member->name; member++) {
        size_t size = strcspn(text, ":");
        json_object_set_new(group, member->name, json_stringn_nocheck(text, size));
        if (!text[size])
            return json_incref(group);
        text += size + 1;
    }
    return NULL; /* it has more parts than there are members */
}

/* The values of the keys "0", "1" and so on, as a list; NULL if it has any other key. */
static json_t *list_by_number(const json_t *object) {
    json_auto_t *list = json_array();
    for (size_t i = 0; i < json_object_size(object); i++) {
        char key[24];
        snprintf(key, sizeof key, "%zu", i);
        if (json_array_append(list, json_object_get(object, key)) != 0)
            return NULL;
    }
    return json_incref(list);
}

/* A form writes the list with dots, as from.0.id=a&from.0.top=2, or in short, as from=a:2,b:2. */
static json_t *read_groups(const Field *field, json_t *value) {
    json_auto_t *given = NULL;
    if (json_is_object(value))
        given = list_by_number(value);
    else
        given = json_is_string(value) ? split_at_commas(value) : json_incref(value);
    if (!json_is_array(given) || (int64_t)json_array_size(given) > field->max)
        return NULL;
    json_auto_t *list = json_array();
    for (size_t i = 0; i < json_array_size(given); i++) {
        json_t *item = json_array_get(given, i);
        json_auto_t *group = json_is_string(item)
                                 ? split_group(field->members, json_string_value(item))
                                 : json_incref(item);
        if (!json_is_object(group))
            return NULL;
        json_array_append(list, group);
    }
    return json_incref(list);
}

json_t *field_value_read(const Field *field, json_t *value) {
    switch (field->kind) {
    case FIELD_TEXT:
    case FIELD_SECRET:
        return read_text(field, value);
    case FIELD_INTEGER:
        return read_integer(field, value);
    case FIELD_BOOL:
        return read_bool(value);
    case FIELD_CHOICE:
        return read_choice(field, value);
    case FIELD_TIME:
        return read_time(value);
    case FIELD_END:
        return field_value_is_word(value, "now") ? json_integer(FIELD_LONG_AGO) : read_time(value);
    case FIELD_GAME:
        return read_game(value);
    case FIELD_LIST:
        return read_items(value, field->max, split_at_commas, read_trimmed);
    case FIELD_MOVES:
        return read_items(value, field->max, split_moves, read_trimmed);
    case FIELD_LINES:
        return read_items(value, field->max, split_at_commas, read_line);
    case FIELD_ROWS:
        return json_is_array(value) && (int64_t)json_array_size(value) <= field->max
                   ? json_incref(value)
                   : NULL;
    case FIELD_GROUPS:
        return read_groups(field, value);
    case FIELD_GROUP:
    case FIELD_OPTIONS:
        break;
    }
    return json_is_object(value) ? json_incref(value) : NULL;
}
