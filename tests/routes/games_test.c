/* The games and their options are tables in rules/, which knows no JSON. The description must
 * agree with them. */
#include "rules/game.h"
#include "tests/routes/description.h"

TestSuite(games, .init = description_load, .fini = description_free);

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
    if (option->kind != OPTION_NUMBER)
        return;
    cr_expect(member(schema, "minimum") && json_integer_value(member(schema, "minimum")) == lowest,
              "%s: minimum", option->name);
    cr_expect_eq(json_integer_value(member(schema, "maximum")), option->max, "%s: maximum",
                 option->name);
}

Test(games, games_and_their_options_are_as_described) {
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
