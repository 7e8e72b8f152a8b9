/* Finding games and words by name. */
#include <criterion/criterion.h>
#include <stdio.h>

#include "rules/game.h"

static void expect_game(const char *name, const char *id) {
    const Game *game = game_find(name);
    cr_assert_not_null(game, "%s is not found", name);
    cr_assert_str_eq(game->word.id, id);
}

Test(game, every_registered_game_is_found_by_its_id) {
    cr_assert_geq(game_count(), 2);
    for (int i = 0; i < game_count(); i++)
        cr_assert_eq(game_find(game_at(i)->word.id), game_at(i));
}

Test(game, french_names_are_found_with_or_without_accents) {
    expect_game("morpion ultime", "ultimate");
    expect_game("ultime", "ultimate");
    expect_game("tempête", "tempest");
    expect_game("tempete", "tempest");
}

Test(game, capitals_and_outer_spaces_are_forgiven) {
    expect_game("  Morpion Ultime\n", "ultimate");
    expect_game("TEMPÊTE", "tempest");
    char padded[300];
    cr_assert_gt(snprintf(padded, sizeof padded, "%100s%100s", "tempest", ""), 0);
    expect_game(padded, "tempest");
}

Test(game, other_names_are_not_found) {
    const char *names[] = {"", " ", "chess", "temp", "tempests", "tem pest", "temp\xc3", "tempéte"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        cr_assert_null(game_find(names[i]), "%s is found", names[i]);
}

Test(game, a_long_name_is_not_cut_down_to_a_known_one) {
    char name[300];
    cr_assert_gt(snprintf(name, sizeof name, "tempest%200s", "x"), 0);
    cr_assert_null(game_find(name));
}

Test(game, only_letters_are_folded) {
    GameWord word = {"àþ", {"÷", "ÿ"}};
    cr_assert(game_word_matches(&word, "ÀÞ"));
    cr_assert_not(game_word_matches(&word, "×"));
    cr_assert_not(game_word_matches(&word, "ß"));
}

Test(game, sides_have_names) {
    cr_assert_str_eq(side_name(SIDE_X), "x");
    cr_assert_str_eq(side_name(SIDE_O), "o");
    cr_assert_null(side_name(SIDE_NONE));
}
