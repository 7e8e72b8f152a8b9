/* The words in which a field is refused. */
#include <inttypes.h>

#include "api/field_value.h"
#include "api/unicode.h"

FieldPath field_path(FieldPlace place) {
    FieldPath path;
    snprintf(path.text, sizeof path.text, "%s%s%s", place.group, *place.group ? "." : "",
             place.name);
    return path;
}

static void describe_list(Buffer *out, FieldKind kind, const json_t *list) {
    bool is_of_texts = kind != FIELD_ROWS && kind != FIELD_GROUPS;
    for (size_t i = 0; is_of_texts && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (!json_is_string(item) &&
            !(kind == FIELD_LINES && json_is_string(json_array_get(item, 0)))) {
            buffer_format(out, "a list whose item %zu is not text", i + 1);
            return;
        }
    }
    buffer_format(out, "a list of %zu", json_array_size(list));
}

static void describe_number(Buffer *out, const json_t *number) {
    char text[32];
    size_t size = json_dumpb(number, text, sizeof text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(16));
    buffer_text(out, "the number ");
    buffer_add(out, text, size <= sizeof text ? size : 0);
}

static void describe_string(Buffer *out, FieldKind kind, const json_t *string) {
    Span text = {json_string_value(string), json_string_length(string)};
    if (kind == FIELD_LIST) {
        size_t count = 1;
        for (size_t i = 0; i < text.size; i++)
            count += text.bytes[i] == ',';
        buffer_format(out, "a list of %zu", count);
    } else if (kind == FIELD_TEXT || kind == FIELD_SECRET) {
        text = kind == FIELD_TEXT ? unicode_trim(text.bytes, text.size) : text;
        buffer_format(out, "of %zu", unicode_count(text.bytes, text.size));
    } else {
        buffer_text(out, wording_quote(text.bytes).text);
    }
}

static void describe_given(Buffer *out, FieldKind kind, const json_t *value) {
    if (json_is_string(value))
        describe_string(out, kind, value);
    else if (json_is_array(value))
        describe_list(out, kind, value);
    else if (json_is_object(value))
        buffer_text(out, "an object");
    else if (json_is_boolean(value))
        buffer_text(out, json_is_true(value) ? "true or a name without a value" : "false");
    else if (kind == FIELD_SECRET)
        buffer_text(out, "a number");
    else
        describe_number(out, value);
}

static void describe_words(Buffer *out, const Field *field, Alternatives *words) {
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        alternatives_add(words, *choice);
    for (int i = 0; field->kind == FIELD_GAME && i < game_count(); i++)
        alternatives_add(words, game_at(i)->word.id);
    buffer_format(out, "one of %s", words->names);
}

static void describe_group(Buffer *out, const Field *field) {
    Alternatives members = {.given = ""};
    for (const Field *member = field->members; member && member->name; member++)
        alternatives_add(&members, member->name);
    buffer_format(out, "an object%s%s", members.names[0] ? " with fields among " : "",
                  members.names);
}

static const char *const ITEMS[] = {[FIELD_LIST] = "texts",
                                    [FIELD_MOVES] = "moves",
                                    [FIELD_LINES] = "lists of moves",
                                    [FIELD_ROWS] = "rows"};

static void describe_expected(Buffer *out, const Field *field, Alternatives *words) {
    switch (field->kind) {
    case FIELD_TEXT:
    case FIELD_SECRET:
        buffer_text(out, "text");
        if (field->max)
            buffer_format(out, " of %" PRId64 " to %" PRId64 " characters", field->min, field->max);
        break;
    case FIELD_INTEGER:
        buffer_format(out, "a whole number from %" PRId64 " to %" PRId64, field->min, field->max);
        break;
    case FIELD_BOOL:
        buffer_text(out, "true or false");
        break;
    case FIELD_CHOICE:
    case FIELD_GAME:
        describe_words(out, field, words);
        break;
    case FIELD_TIME:
        buffer_text(out, "a time such as 2026-12-24T10:00:00Z or a date such as 2026-12-24");
        break;
    case FIELD_END:
        buffer_text(out, "a time such as 2026-12-24T10:00:00Z, a date such as 2026-12-24, or now");
        break;
    case FIELD_GROUPS:
        buffer_format(out, "a list of at most %" PRId64 ", numbered from 0 in a form, and each ",
                      field->max);
        describe_group(out, field);
        break;
    case FIELD_LIST:
    case FIELD_MOVES:
    case FIELD_LINES:
    case FIELD_ROWS:
        buffer_format(out, "a list of at most %" PRId64 " %s", field->max, ITEMS[field->kind]);
        break;
    case FIELD_GROUP:
    case FIELD_OPTIONS:
        describe_group(out, field);
        break;
    }
}

/* `words` are those that were allowed, to which the field adds its own. */
static bool refuse(const Field *field, FieldPlace place, Alternatives words, const json_t *value,
                   Problem *problem) {
    Buffer expected = {0};
    describe_expected(&expected, field, &words);
    if (field->nullable)
        buffer_text(&expected, ", or null");
    bool is_missing = !value || json_is_null(value);
    if (!is_missing) {
        buffer_text(&expected, ", not ");
        describe_given(&expected, field->kind, value);
    }
    const char *advice = words.guess;
    if (field->kind == FIELD_INTEGER && field_value_has_thousands(value))
        advice = " A separator before three digits is ambiguous: it may mark thousands or "
                 "decimals. Write digits only, as 300000 or 300.";
    FieldPath path = field_path(place);
    problem_field(problem, path.text, "\"%s\" %s %s.%s", path.text,
                  is_missing ? "is missing. It must be" : "must be", expected.data, advice);
    buffer_free(&expected);
    return false;
}

bool field_refuse_value(const Field *field, FieldPlace place, const json_t *value,
                        Problem *problem) {
    Alternatives words = {.given = json_is_string(value) ? json_string_value(value) : ""};
    return refuse(field, place, words, value, problem);
}

bool field_refuse_word(FieldPlace place, Alternatives words, const json_t *value,
                       Problem *problem) {
    return refuse(&(Field){.kind = FIELD_CHOICE}, place, words, value, problem);
}

bool field_refuse_unknown(FieldPlace place, const Alternatives *names, Problem *problem) {
    FieldPath path = field_path(place);
    if (!names->names[0])
        return problem_field(problem, path.text,
                             "Unknown field %s. Nothing is allowed here: leave it out.",
                             wording_quote(path.text).text);
    return problem_field(problem, path.text, "Unknown field %s.%s Allowed here: %s.",
                         wording_quote(path.text).text, names->guess, names->names);
}
