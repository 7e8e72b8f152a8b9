/* Reads the options that a request gives for a game. */
#include "api/field_value.h"
#include "api/game_view.h"
#include "rules/options.h"

static const Field LIST_OF_TEXTS = {.kind = FIELD_LIST, .max = INT64_MAX};

static FieldPlace place_of(const char *name) {
    return (FieldPlace){"options", name};
}

static Alternatives list_words(const GameOption *option, const char *given) {
    Alternatives words = {.given = given ? given : ""};
    for (int i = 0; i < option->word_count; i++)
        alternatives_add(&words, option->words[i].id);
    return words;
}

static bool is_left_out(const json_t *value) {
    return !value || json_is_null(value) || field_value_is_blank(value);
}

static bool read_word(const GameOption *option, FieldPlace place, const json_t *value,
                      int16_t *slot, Problem *problem) {
    const char *text = json_string_value(value);
    *slot = (int16_t)(text ? options_find_word(option, text) : -1);
    return *slot >= 0 || field_refuse_word(place, list_words(option, text), value, problem);
}

/* A default below the least value, such as 0, turns a limit off. */
static bool read_number(const GameOption *option, json_t *value, int16_t *slot, Problem *problem) {
    bool can_be_off = option->fallback < option->min;
    Field field = {.kind = FIELD_INTEGER,
                   .min = can_be_off ? option->fallback : option->min,
                   .max = option->max};
    json_auto_t *number = field_value_read(&field, value);
    *slot = (int16_t)json_integer_value(number);
    if (number && (*slot == option->fallback || *slot >= option->min))
        return true;
    if (!can_be_off)
        return field_refuse_value(&field, place_of(option->name), value, problem);
    FieldPath path = field_path(place_of(option->name));
    return problem_field(problem, path.text,
                         "\"%s\" must be a whole number from %d to %d, or %d for no limit.",
                         path.text, option->min, option->max, option->fallback);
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

static bool read_shuffle(const GameOption *option, json_t *value, int16_t *slots,
                         Problem *problem) {
    json_auto_t *list = field_value_read(&LIST_OF_TEXTS, value);
    if (!list)
        return refuse_shuffle(option, NULL, "It is not a list of texts", problem);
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

/* `seen` has a bit for each key so far, since a key has several spellings. */
static bool read_pair(const GameOption *option, const char *name, const json_t *value,
                      unsigned *seen, GameOptions *options, Problem *problem) {
    FieldPath group = field_path(place_of(option->name));
    FieldPlace place = {group.text, name};
    GameOption keys = *option;
    keys.word_count = option->key_count;
    int key = options_find_word(&keys, name);
    if (key < 0) {
        Alternatives names = list_words(&keys, name);
        return field_refuse_unknown(place, &names, problem);
    }
    if (*seen >> key & 1U)
        return problem_field(problem, field_path(place).text, "\"%s\" names %s twice. Keep one.",
                             group.text, option->words[key].id);
    *seen |= 1U << key;
    int16_t word = (int16_t)key;
    if (!is_left_out(value) && !read_word(option, place, value, &word, problem))
        return false;
    options_map(option, options, key, word);
    return true;
}

static bool refuse_map(const GameOption *option, Problem *problem) {
    FieldPath path = field_path(place_of(option->name));
    const char *key = option->words[0].id, *word = option->words[option->word_count - 1].id;
    return problem_field(
        problem, path.text,
        "\"%s\" must be an object such as {\"%s\": \"%s\"}, or in a form %s.%s=%s.", path.text, key,
        word, path.text, key, word);
}

/* As an export's CSV has it: "mirror:fate,veil:blank". */
static bool read_map_text(const GameOption *option, json_t *value, GameOptions *options,
                          Problem *problem) {
    json_auto_t *list = field_value_read(&LIST_OF_TEXTS, value);
    unsigned seen = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i)), *colon = strchr(item, ':');
        if (!colon)
            return refuse_map(option, problem);
        json_auto_t *key = json_stringn(item, (size_t)(colon - item));
        json_auto_t *word = json_string(colon + 1);
        if (!read_pair(option, json_string_value(key), word, &seen, options, problem))
            return false;
    }
    return true;
}

static bool read_map(const GameOption *option, json_t *value, GameOptions *options,
                     Problem *problem) {
    if (json_is_string(value))
        return read_map_text(option, value, options, problem);
    unsigned seen = 0;
    const char *name;
    json_t *word;
    json_object_foreach(value, name, word) {
        if (!read_pair(option, name, word, &seen, options, problem))
            return false;
    }
    return json_is_object(value) || refuse_map(option, problem);
}

static bool read_option(const GameOption *option, json_t *value, GameOptions *options,
                        Problem *problem) {
    int16_t *slots = &options->slots[option->slot];
    if (is_left_out(value))
        return true;
    if (option->kind == OPTION_MAP)
        return read_map(option, value, options, problem);
    if (option->kind == OPTION_CHOICE)
        return read_word(option, place_of(option->name), value, slots, problem);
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

bool game_options_change(const Game *game, const json_t *given, GameOptions *options,
                         Problem *problem) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)given, name, value) { /* jansson has no const iterator */
        if (!check_name(game, name, problem))
            return false;
    }
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        if (!read_option(option, json_object_get(given, option->name), options, problem))
            return false;
    }
    return true;
}

bool game_options_read(const Game *game, const json_t *given, GameOptions *options,
                       Problem *problem) {
    *options = options_default(game);
    return game_options_change(game, given, options, problem);
}
