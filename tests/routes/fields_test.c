/* Each route takes the query and the body that the description gives it. */
#include <stdio.h>
#include <string.h>

#include "tests/routes/description.h"

TestSuite(fields, .init = description_load, .fini = description_free);

static const struct {
    const char *type, *format, *low, *high;
} KINDS[] = {
    [FIELD_TEXT] = {"string", "", "minLength", "maxLength"},
    [FIELD_SECRET] = {"string", "password", "minLength", "maxLength"},
    [FIELD_INTEGER] = {"integer", "", "minimum", "maximum"},
    [FIELD_BOOL] = {"boolean", ""},
    [FIELD_CHOICE] = {"string", ""},
    [FIELD_TIME] = {"string", "date-time"},
    [FIELD_GAME] = {"string", ""},
    [FIELD_LIST] = {"array", "", "minItems", "maxItems"},
    [FIELD_MOVES] = {"array", "", "minItems", "maxItems"},
    [FIELD_LINES] = {"array", "", "minItems", "maxItems"},
    [FIELD_ROWS] = {"array", "", "minItems", "maxItems"},
    [FIELD_GROUP] = {"object", ""},
    [FIELD_OPTIONS] = {"object", ""},
};

static bool has_type(json_t *schema, const char *type) {
    return strcmp(member_text(schema, "type"), type) == 0 ||
           list_has_text(member(schema, "type"), type);
}

static bool refers_to(json_t *schema, const char *name) {
    const char *last = strrchr(member_text(schema, "$ref"), '/');
    return last && strcmp(last + 1, name) == 0;
}

static void check_kind(const Field *field, json_t *schema, const char *label) {
    const char *format = field->max == INT64_MAX ? "int64" : KINDS[field->kind].format;
    cr_expect(has_type(schema, KINDS[field->kind].type), "%s: type", label);
    cr_expect_eq(has_type(schema, "null"), field->nullable, "%s: null", label);
    cr_expect_str_eq(member_text(schema, "format"), format, "%s: format", label);
    cr_expect_eq(refers_to(schema, "GameId"), field->kind == FIELD_GAME, "%s: GameId", label);
    cr_expect_eq(refers_to(schema, "Options"), field->kind == FIELD_OPTIONS, "%s: Options", label);
    cr_expect(field->kind != FIELD_LIST || has_type(member(schema, "items"), "string"), "%s: items",
              label);
}

static void check_bounds(const Field *field, json_t *schema, const char *label) {
    if (!KINDS[field->kind].low)
        return;
    json_t *low = member(schema, KINDS[field->kind].low);
    json_t *high = member(schema, KINDS[field->kind].high);
    cr_expect((low || field->kind != FIELD_INTEGER) && json_integer_value(low) == field->min,
              "%s: lower bound", label);
    cr_expect_eq(json_integer_value(high), field->max == INT64_MAX ? 0 : field->max,
                 "%s: upper bound", label);
}

static void check_choices(const Field *field, json_t *schema, const char *label) {
    json_t *choices = member(schema, "enum");
    size_t count = 0;
    for (; field->choices && field->choices[count]; count++)
        cr_expect(list_has_text(choices, field->choices[count]), "%s: the choice %s", label,
                  field->choices[count]);
    cr_expect_eq(json_array_size(choices), count + (count && field->nullable), "%s: choices",
                 label);
}

/* The handler asks for this one itself, so that it can say why. */
static bool is_required(const Field *field, const char *label) {
    return field->required || strcmp(label, "POST /v1/tournaments body.clock") == 0;
}

static void check_field(const Field *field, json_t *schema, bool required, const char *label) {
    cr_expect(schema, "%s is not described", label);
    if (!schema)
        return;
    cr_expect_eq(required, is_required(field, label), "%s: required", label);
    check_kind(field, schema, label);
    check_bounds(field, schema, label);
    check_choices(field, schema, label);
}

static bool takes(const Field *table, const char *name) {
    for (const Field *field = table; field && field->name; field++)
        if (strcmp(field->name, name) == 0)
            return true;
    return false;
}

static void check_object(const Field *table, json_t *schema, const char *label) {
    json_t *properties = member(schema, "properties"), *property;
    const char *name;
    json_object_foreach(properties, name, property) {
        cr_expect(takes(table, name), "%s.%s is described, but not taken", label, name);
    }
    for (const Field *field = table; field && field->name; field++) {
        char inner[256];
        snprintf(inner, sizeof inner, "%.200s.%s", label, field->name);
        property = json_object_get(properties, field->name);
        check_field(field, property, list_has_text(member(schema, "required"), field->name), inner);
        if (field->kind == FIELD_GROUP)
            check_object(field->members, property, inner);
    }
}

static void check_body(const Route *route, json_t *operation, const char *label) {
    char inner[256];
    snprintf(inner, sizeof inner, "%s body", label);
    json_t *content = json_object_get(member(operation, "requestBody/content"), "application/json");
    check_object(route->body, member(content, "schema"), inner);
    cr_expect_eq(json_is_true(member(operation, "requestBody/required")),
                 member(content, "schema/required") != NULL, "%s: required", inner);
}

Test(fields, bodies_are_as_described) {
    for_each_operation(check_body);
}

static void check_query(const Route *route, json_t *operation, const char *label) {
    json_t *by_name = json_object(), *parameter;
    size_t index;
    json_array_foreach(member(operation, "parameters"), index, parameter) {
        const char *name = member_text(parameter, "name");
        if (strcmp(member_text(parameter, "in"), "query") != 0)
            continue;
        cr_expect(takes(route->query, name), "%s?%s is described, but not taken", label, name);
        json_object_set(by_name, name, parameter);
    }
    for (const Field *field = route->query; field && field->name; field++) {
        char inner[256];
        snprintf(inner, sizeof inner, "%s?%s", label, field->name);
        parameter = json_object_get(by_name, field->name);
        /* That one is described as a security scheme. */
        if (strcmp(field->name, "access_token") != 0)
            check_field(field, member(parameter, "schema"),
                        json_is_true(member(parameter, "required")), inner);
    }
    json_decref(by_name);
}

Test(fields, queries_are_as_described) {
    for_each_operation(check_query);
}

static void check_option(const GameOption *option, json_t *schema) {
    json_t *words = member(schema, option->kind == OPTION_SHUFFLE ? "items/enum"
                                   : option->kind == OPTION_MAP   ? "additionalProperties/enum"
                                                                  : "enum");
    cr_expect_eq(json_array_size(member(schema, "propertyNames/enum")), (size_t)option->key_count);
    int lowest = option->fallback < option->min ? option->fallback : option->min;
    cr_expect(schema, "the option %s is not described", option->name);
    cr_expect_eq(json_array_size(words), (size_t)option->word_count, "%s: values", option->name);
    for (int i = 0; i < option->word_count; i++)
        cr_expect(list_has_text(words, option->words[i].id), "%s: the value %s", option->name,
                  option->words[i].id);
    if (option->kind == OPTION_NUMBER)
        check_bounds(&(Field){option->name, FIELD_INTEGER, lowest, option->max}, schema,
                     option->name);
}

Test(fields, games_and_their_options_are_as_described) {
    json_t *ids = member(description(), "components/schemas/GameId/x-extensible-enum");
    json_t *options = member(description(), "components/schemas/Options/properties");
    size_t option_count = 0;
    for (int i = 0; i < game_count(); i++) {
        const Game *game = game_at(i);
        cr_expect(list_has_text(ids, game->word.id), "%s is not described", game->word.id);
        for (int j = 0; j < game->option_count; j++, option_count++)
            check_option(&game->options[j], member(options, game->options[j].name));
    }
    cr_expect_eq(json_array_size(ids), (size_t)game_count());
    cr_expect_eq(json_object_size(options), option_count);
}
