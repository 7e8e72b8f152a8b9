/* An object is walked twice: first for names that the table lacks, and then for each field's value.
 * The second walk replaces a value by its canonical form, so that "3", 3.0 and 3 are all the
 * integer 3, and deletes a field that counts as left out. Handlers therefore read one form only.
 *
 * field_value.c knows what each kind of field forgives, and field_refusal.c words the refusals. */
#include "api/fields.h"

#include <stdio.h>

#include "api/field_value.h"

static const Field *find_field(const Field *table, const char *name) {
    for (const Field *field = table; field && field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

/* A name is often right but for the group that it belongs in, or written as a form's key. */
static void offer_members(Alternatives *names, const Field *field) {
    const char *given = names->given;
    size_t size = strlen(field->name);
    if (strncmp(given, field->name, size) == 0 && given[size] == '.')
        names->given += size + 1;
    for (const Field *member = field->members; member && member->name; member++)
        alternatives_add_nested(names, field->name, member->name);
    for (int i = 0; field->kind == FIELD_OPTIONS && i < game_count(); i++)
        for (int j = 0; j < game_at(i)->option_count; j++)
            alternatives_add_nested(names, field->name, game_at(i)->options[j].name);
    names->given = given;
}

static bool refuse_unknown(const Field *table, FieldPlace place, Problem *problem) {
    Alternatives names = {.given = place.name};
    for (const Field *field = table; field && field->name; field++) {
        alternatives_add(&names, field->name);
        offer_members(&names, field);
    }
    return field_refuse_unknown(place, &names, problem);
}

/* Both walks recurse only as deep as the table, whatever was sent. */
static bool check_names(const Field *table, const char *group, json_t *object, Problem *problem) {
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        FieldPlace place = {group, name};
        const Field *field = find_field(table, name);
        if (!field)
            return refuse_unknown(table, place, problem);
        if (field->kind == FIELD_GROUP &&
            !check_names(field->members, field_path(place).text, value, problem))
            return false;
    }
    return true;
}

/* A form cannot say null, so a blank stands for it wherever a blank is not a value. */
static bool is_absent(const Field *field, const json_t *value) {
    if (!value || json_is_null(value))
        return true;
    bool takes_blank = field->kind == FIELD_TEXT || field->kind == FIELD_SECRET ||
                       (field->kind == FIELD_LIST && field->required);
    return !takes_blank && field_value_is_blank(value);
}

static bool check_value(const Field *field, FieldPlace place, json_t *object, Problem *problem) {
    json_t *value = json_object_get(object, field->name);
    if (field->nullable && (json_is_null(value) || field_value_is_word(value, "null"))) {
        json_object_set_new(object, field->name, json_null());
        return true;
    }
    if (is_absent(field, value)) {
        json_object_del(object, field->name);
        return !field->required || field_refuse_value(field, place, NULL, problem);
    }
    json_t *canonical = field_value_read(field, value);
    if (!canonical)
        return field_refuse_value(field, place, value, problem);
    json_object_set_new_nocheck(object, field->name, canonical);
    return true;
}

static bool check_values(const Field *table, const char *group, json_t *object, Problem *problem);

/* Their names are checked only now, since a form does not give them as a list. */
static bool check_groups(const Field *field, FieldPlace place, json_t *list, Problem *problem) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        FieldPath path = field_path((FieldPlace){field_path(place).text, number});
        if (!check_names(field->members, path.text, json_array_get(list, i), problem) ||
            !check_values(field->members, path.text, json_array_get(list, i), problem))
            return false;
    }
    return true;
}

static bool check_values(const Field *table, const char *group, json_t *object, Problem *problem) {
    for (const Field *field = table; field && field->name; field++) {
        FieldPlace place = {group, field->name};
        if (!check_value(field, place, object, problem))
            return false;
        if (field->kind == FIELD_GROUPS &&
            !check_groups(field, place, json_object_get(object, field->name), problem))
            return false;
        json_t *inner = field->kind == FIELD_GROUP ? json_object_get(object, field->name) : NULL;
        if (json_is_object(inner) &&
            !check_values(field->members, field_path(place).text, inner, problem))
            return false;
    }
    return true;
}

bool fields_check(const Field *table, json_t *object, Problem *problem) {
    return check_names(table, "", object, problem) && check_values(table, "", object, problem);
}

bool field_given(const json_t *object, const char *name) {
    return json_object_get(object, name) != NULL;
}

const char *field_text(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

const char *field_text_or_empty(const json_t *object, const char *name) {
    const char *text = field_text(object, name);
    return text ? text : "";
}

int64_t field_integer(const json_t *object, const char *name, int64_t fallback) {
    const json_t *value = json_object_get(object, name);
    return json_is_integer(value) ? json_integer_value(value) : fallback;
}

bool field_bool(const json_t *object, const char *name, bool fallback) {
    const json_t *value = json_object_get(object, name);
    return json_is_boolean(value) ? json_is_true(value) : fallback;
}

bool field_is(const json_t *object, const char *name, const char *choice) {
    const char *text = field_text(object, name);
    return text && strcmp(text, choice) == 0;
}

const Game *field_game(const json_t *object, const char *name) {
    const char *id = field_text(object, name);
    return id ? game_find(id) : NULL;
}

size_t field_list_size(const json_t *object, const char *name) {
    return json_array_size(json_object_get(object, name));
}

const char *field_list_item(const json_t *object, const char *name, size_t index) {
    return json_string_value(json_array_get(json_object_get(object, name), index));
}

int field_choice(const json_t *object, const char *name, const char *const *choices) {
    for (int i = 0; choices[i]; i++)
        if (field_is(object, name, choices[i]))
            return i;
    return -1;
}

static bool is_control(char byte) {
    return (unsigned char)byte < ' ' || byte == 0x7f;
}

bool text_is_one_line(const char *text) {
    for (const char *c = text; c && *c; c++)
        if (is_control(*c))
            return false;
    return true;
}

bool field_is_one_line(const json_t *object, const char *name, const char *what, Problem *problem) {
    return text_is_one_line(field_text(object, name)) ||
           problem_field(problem, name, "%s is one line, without control characters.", what);
}

bool field_tidy_lines(json_t *object, const char *name, Problem *problem) {
    const char *text = field_text(object, name);
    if (!text)
        return true;
    Buffer tidied = {0};
    buffer_text(&tidied, "");
    bool is_plain = true;
    for (const char *c = text; *c; c++) {
        is_plain = is_plain && (!is_control(*c) || strchr("\t\r\n", *c));
        if (*c != '\r' || c[1] != '\n')
            buffer_add(&tidied, *c == '\r' ? "\n" : c, 1);
    }
    json_object_set_new(object, name, json_string(tidied.data));
    buffer_free(&tidied);
    return is_plain ||
           problem_field(problem, name, "\"%s\" is plain text, without control characters.", name);
}
