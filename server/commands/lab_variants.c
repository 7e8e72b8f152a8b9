#include "server/commands/lab_variants.h"

#include "api/form.h"
#include "api/game_view.h"
#include "rules/options.h"
#include "server/commands/play_flags.h"

/* One that is there already is left out. */
static bool add_variant(Study *study, const GameOptions *options) {
    for (int i = 0; i < study->variant_count; i++)
        if (!memcmp(&study->variants[i].options, options, sizeof *options))
            return true;
    if (study->variant_count == STUDY_MAX_VARIANTS)
        return command_fail(false, "that makes more than %d variants", STUDY_MAX_VARIANTS);
    study_add_variant(study, options);
    return true;
}

static bool change_option(const Game *game, const char *name, Span value, GameOptions *options) {
    Buffer form = {0};
    Problem problem;
    buffer_format(&form, "%s=%.*s", name, (int)value.size, value.bytes);
    json_t *given = form_read((Span){form.data, form.size}, false, &problem);
    bool is_good = given && game_options_change(game, given, options, &problem);
    json_decref(given);
    buffer_free(&form);
    return is_good || play_flags_refuse("vary", &problem);
}

/* Each level of the recursion takes one option. `varied` holds them as "points": "5,7,9". */
static bool add_combinations(Study *study, json_t *varied, void *place, GameOptions options) {
    if (!place)
        return add_variant(study, &options);
    const char *values = json_string_value(json_object_iter_value(place));
    for (size_t size; *(values += strspn(values, ",")); values += size) {
        size = strcspn(values, ",");
        GameOptions changed = options;
        if (!change_option(study->game, json_object_iter_key(place), (Span){values, size},
                           &changed) ||
            !add_combinations(study, varied, json_object_iter_next(varied, place), changed))
            return false;
    }
    return true;
}

static bool refuse_vary(void) {
    return command_fail(false, "--vary takes an option and its values, as points=5,7,9");
}

/* A word with "=" begins an option, and the words up to the next are its values. */
static bool split_varied(const char *text, json_t *varied) {
    Buffer name = {0}, values = {0};
    bool is_good = true;
    for (size_t size; is_good && *(text += strspn(text, ", ;")); text += size) {
        size = strcspn(text, ", ;=");
        if (text[size] == '=') {
            name.size = values.size = 0;
            buffer_add(&name, text, size++);
            is_good = json_object_get(varied, name.data)
                          ? command_fail(false, "--vary has \"%s\" twice", name.data)
                          : (name.size && !json_object_set_new(varied, name.data, json_null())) ||
                                refuse_vary();
        } else {
            buffer_format(&values, ",%.*s", (int)size, text);
            is_good =
                (name.size && !json_object_set_new(varied, name.data, json_string(values.data))) ||
                refuse_vary();
        }
    }
    buffer_free(&name);
    buffer_free(&values);
    for (void *at = json_object_iter(varied); is_good && at; at = json_object_iter_next(varied, at))
        is_good = json_is_string(json_object_iter_value(at)) || refuse_vary();
    return is_good;
}

static bool add_blanks(Study *study, const GameOptions *base) {
    const GameOption *map = options_find_kind(study->game, OPTION_MAP);
    int blank = map ? options_find_word(map, "blank") : -1;
    if (blank < 0)
        return command_fail(false, "--blank-each: %s has nothing that can be blank",
                            study->game->word.id);
    for (int key = 0; key < map->key_count; key++) {
        GameOptions options = *base;
        options_map(map, &options, key, blank);
        if (!add_variant(study, &options))
            return false;
    }
    return true;
}

bool lab_read_variants(const Arguments *arguments, Study *study) {
    MatchSettings base = {0};
    if (!play_flags_settings(arguments, &base))
        return false;
    study->game = base.game;
    study->reference = study->variants; /* unless the base is among them */
    const char *text = argument_text(arguments, "vary");
    json_t *varied = json_object();
    bool is_good = split_varied(text ? text : "", varied) &&
                   add_combinations(study, varied, json_object_iter(varied), base.options);
    json_decref(varied);
    /* The blanks are changes to the base, so they need it to be compared with. */
    if (is_good && argument_text(arguments, "blank-each"))
        is_good = add_variant(study, &base.options) && add_blanks(study, &base.options);
    for (int i = 0; i < study->variant_count; i++)
        if (!memcmp(&study->variants[i].options, &base.options, sizeof base.options))
            study->reference = &study->variants[i];
    return is_good;
}
