#include <criterion/criterion.h>
#include <string.h>

#include "rules/options.h"
#include "tests/rules/table.h"

static void expect_text(const Game *game, const GameOptions *options, const char *expected) {
    char text[OPTIONS_TEXT_SIZE];
    options_format(game, options, text);
    cr_assert_str_eq(text, expected);
}

static void expect_reading(const char *game_name, const char *text, const char *expected) {
    const Game *game = game_find(game_name);
    GameOptions options;
    cr_assert(options_parse(game, text, &options), "%s is refused", text);
    expect_text(game, &options, expected);
}

/* The context is a number whose digits, in a base that changes with each draw, are the draws. */
static uint32_t draw_digit(void *context, uint32_t bound) {
    uint32_t *number = context;
    uint32_t digit = *number % bound;
    *number /= bound;
    return digit;
}

Test(options, those_left_out_have_their_defaults) {
    expect_reading("ultimate", "", "tiebreak=draw");
    expect_reading("tempest", "", "max_plies=1000");
    expect_reading("tempest", TABLE_LAYOUT_A, TABLE_LAYOUT_A " max_plies=1000");
}

Test(options, the_stored_form_is_stable) {
    expect_reading("ultimate", "tiebreak=most_boards", "tiebreak=most_boards");
    expect_reading("tempest", "max_plies=10", "max_plies=10");
    expect_reading("tempest", TABLE_LAYOUT_A " max_plies=1000", TABLE_LAYOUT_A " max_plies=1000");
}

Test(options, a_variant_is_stored_as_its_changes) {
    const char *texts[] = {
        "max_plies=1000 points=5",
        "max_plies=1000 max_quiet_plies=10",
        "max_plies=50 points=30 effects=mirror:conversion,veil:blank max_quiet_plies=1000",
        "max_plies=1000 effects=blank,blank,blank,blank,blank,blank,satellite,conversion,ellipsis",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        expect_reading("tempest", texts[i], texts[i]);
    expect_reading("tempest", "points=9 max_quiet_plies=0", "max_plies=1000");
}

Test(options, the_longest_variants_fit_their_text) {
    const Game *game = game_find("tempest");
    const GameOption *effects = options_find_kind(game, OPTION_MAP);
    for (unsigned changed = 0; changed < 1U << effects->key_count; changed++) {
        GameOptions options, read;
        cr_assert(options_parse(game, TABLE_LAYOUT_A " points=30 max_quiet_plies=1000", &options));
        for (int key = 0; key < effects->key_count; key++)
            if (changed >> key & 1U)
                options_map(effects, &options, key,
                            options_find_word(effects, key ? "translation" : "conversion"));
        char text[OPTIONS_TEXT_SIZE];
        options_format(game, &options, text);
        cr_assert(options_parse(game, text, &read), "%s", text);
        cr_assert_eq(memcmp(&read, &options, sizeof read), 0, "%s", text);
    }
}

Test(options, a_shuffle_is_open_until_it_is_drawn) {
    const Game *game = game_find("tempest");
    GameOptions options = options_default(game);
    cr_assert(options_is_unshuffled(&game->options[0], &options));
    cr_assert_not(options_is_unshuffled(&game->options[1], &options));
    cr_assert_not(options_fix_a_shuffle(game, &options));
    options_complete(game, &options, draw_digit, &(uint32_t){12345});
    cr_assert_not(options_is_unshuffled(&game->options[0], &options));
    cr_assert(options_fix_a_shuffle(game, &options));
}

Test(options, a_chosen_order_is_not_drawn_again) {
    const Game *game = game_find("tempest");
    GameOptions options;
    cr_assert(options_parse(game, TABLE_LAYOUT_A, &options));
    options_complete(game, &options, draw_digit, &(uint32_t){12345});
    expect_text(game, &options, TABLE_LAYOUT_A " max_plies=1000");
}

/* Numbers the orders from 0 to 9! - 1. */
static uint32_t rank_order(const int16_t *slots, int count) {
    uint32_t rank = 0;
    unsigned unused = (1U << count) - 1;
    for (int i = 0; i < count; i++) {
        unsigned bit = 1U << slots[i];
        rank = rank * (count - i) + __builtin_popcount(unused & (bit - 1));
        unused &= ~bit;
    }
    cr_assert_eq(unused, 0, "a tile is missing");
    return rank;
}

Test(options, every_layout_comes_from_exactly_one_sequence_of_draws) {
    enum { LAYOUTS = 362880 };
    static bool is_seen[LAYOUTS];
    const Game *game = game_find("tempest");
    for (uint32_t draws = 0; draws < LAYOUTS; draws++) {
        GameOptions options = options_default(game);
        options_complete(game, &options, draw_digit, &(uint32_t){draws});
        uint32_t rank = rank_order(options.slots, game->options[0].word_count);
        cr_assert_not(is_seen[rank]);
        is_seen[rank] = true;
    }
}

Test(options, tiles_are_found_by_their_french_names) {
    const GameOption *tiles = &game_find("tempest")->options[0];
    const char *names[][2] = {
        {"ascenseur", "elevator"}, {"gravité", "gravity"},  {"gravite", "gravity"},
        {" GRAVITÉ ", "gravity"},  {"miroir", "mirror"},    {"voile", "veil"},
        {"destin", "fate"},        {"ellipse", "ellipsis"}, {"Satellite", "satellite"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        int index = options_find_word(tiles, names[i][0]);
        cr_assert_geq(index, 0, "%s is not found", names[i][0]);
        cr_assert_str_eq(tiles->words[index].id, names[i][1]);
    }
    cr_assert_eq(options_find_word(tiles, "lift"), -1);
}

Test(options, anything_else_is_refused_and_changes_nothing) {
    const char *texts[][2] = {
        {"ultimate", "tiebreak"},
        {"ultimate", "tiebreak="},
        {"ultimate", "tiebreak=drawn"},
        {"ultimate", "tiebreak=draw,draw"},
        {"ultimate", "tiebreak=draw tiebreak=draw"},
        {"ultimate", "tiebreak=draw "},
        {"ultimate", "max_plies=10"},
        {"tempest", " max_plies=10"},
        {"tempest", "max_plies="},
        {"tempest", "max_plies=9"},
        {"tempest", "max_plies=1001"},
        {"tempest", "max_plies=010"},
        {"tempest", "max_plies=-10"},
        {"tempest", "max_plies=10x"},
        {"tempest", "max_plies=4294967306"},
        {"tempest", "points=0"},
        {"tempest", "points=31"},
        {"tempest", "max_quiet_plies=9"},
        {"tempest", "effects="},
        {"tempest", "effects=veil"},
        {"tempest", "effects=veil:veil"},
        {"tempest", "effects=blank:veil"},
        {"tempest", "effects=veil:fate,veil:blank"},
        {"tempest", "effects=veil:fate,mirror:blank"},
        {"tempest", "tiles=blank,veil,gravity,mirror,elevator,fate,satellite,conversion,ellipsis"},
        {"tempest", "tiles=veil,fate"},
        {"tempest", "tiles=veil,veil,gravity,mirror,elevator,fate,satellite,conversion,ellipsis"},
        {"tempest", (TABLE_LAYOUT_A ",veil")},
        {"tempest", (TABLE_LAYOUT_A "max_plies=10")},
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const GameOptions before = {{7, 7, 7}};
        GameOptions options = before;
        cr_assert_not(options_parse(game_find(texts[i][0]), texts[i][1], &options), "%s is read",
                      texts[i][1]);
        cr_assert_eq(memcmp(&options, &before, sizeof options), 0);
    }
}
