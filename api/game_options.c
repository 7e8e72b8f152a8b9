/* Reads the options that a request gives for a game. */
#include "api/field_value.h"
#include "api/game_view.h"
#include "rules/options.h"

static FieldPlace place_of(const char *name) {
    return (FieldPlace){"options", name};
}

static Alternatives list_words(const GameOption *option, const char *given) {
    Alternatives words = {.given = given ? given : ""};
    for (int i = 0; i < option->word_count; i++)
        alternatives_add(&words, option->words[i].id);
    return words;
}

static bool read_choice(const GameOption *option, const json_t *value, int16_t *slot,
                        Problem *problem) {
    const char *text = json_string_value(value);
    *slot = (int16_t)(text ? options_find_word(option, text) : -1);
    if (*slot >= 0)
        return true;
    Alternatives words = list_words(option, text);
    return field_refuse_word(place_of(option->name), &words, value, problem);
}

static bool read_number(const GameOption *option, json_t *value, int16_t *slot, Problem *problem) {
    Field field = {.kind = FIELD_INTEGER, .min = option->min, .max = option->max};
    json_t *number = field_value_read(&field, place_of(option->name), value, problem);
    if (!number)
        return false;
    *slot = (int16_t)json_integer_value(number);
    json_decref(number);
    return true;
}

/* `item` is the one at fault, if any. */
static bool refuse_shuffle(const GameOption *option, const char *item, const char *fault,
                           Problem *problem) {
    FieldPath path = field_path(place_of(option->name));
    Alternatives words =
        list_words(option, item && options_find_word(option, item) < 0 ? item : NULL);
    return problem_field(problem, path.text, "\"%s\" must list each of these %d once: %s. %s%s.%s",
                         path.text, option->word_count, words.names,
                         item ? wording_quote(item).text : "", fault, words.guess);
}

static bool read_order(const GameOption *option, const json_t *list, int16_t *slots,
                       Problem *problem) {
    bool seen[GAME_OPTION_SLOTS] = {false};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i));
        int word = options_find_word(option, item);
        if (word < 0)
            return refuse_shuffle(option, item, " is not among them", problem);
        if (seen[word]) /* which also stops a list that is too long */
            return refuse_shuffle(option, item, " is there twice", problem);
        seen[word] = true;
        slots[i] = (int16_t)word;
    }
    for (int word = 0; word < option->word_count; word++)
        if (!seen[word])
            return refuse_shuffle(option, option->words[word].id, " is missing", problem);
    return true;
}

static bool read_shuffle(const GameOption *option, json_t *value, int16_t *slots,
                         Problem *problem) {
    Field field = {.kind = FIELD_LIST, .max = INT64_MAX};
    json_t *list = field_value_read(&field, place_of(option->name), value, problem);
    if (!list)
        return refuse_shuffle(option, NULL, "It is not a list of texts", problem);
    bool ok = read_order(option, list, slots, problem);
    json_decref(list);
    return ok;
}

static bool read_option(const GameOption *option, json_t *value, GameOptions *options,
                        Problem *problem) {
    int16_t *slots = &options->slots[option->slot];
    if (!value || json_is_null(value) || field_value_is_blank(value))
        return true;
    if (option->kind == OPTION_CHOICE)
        return read_choice(option, value, slots, problem);
    if (option->kind == OPTION_NUMBER)
        return read_number(option, value, slots, problem);
    return read_shuffle(option, value, slots, problem);
}

static bool check_name(const Game *game, const char *name, Problem *problem) {
    for (int i = 0; i < game->option_count; i++)
        if (strcmp(game->options[i].name, name) == 0)
            return true;
    Alternatives names = {.given = name};
    for (int i = 0; i < game->option_count; i++)
        alternatives_add(&names, game->options[i].name);
    return field_refuse_unknown(place_of(name), &names, problem);
}

bool game_options_read(const Game *game, const json_t *given, GameOptions *options,
                       Problem *problem) {
    GameOptions read = options_default(game);
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)given, name, value) { /* jansson has no const iterator */
        if (!check_name(game, name, problem))
            return false;
    }
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        if (!read_option(option, json_object_get(given, option->name), &read, problem))
            return false;
    }
    *options = read;
    return true;
}
