/* What game.h promises, checked on seeded random games of every registered game. */
#include <criterion/criterion.h>
#include <ctype.h>
#include <string.h>

#include "rules/games/text.h"
#include "rules/options.h"
#include "rules/random.h"
#include "tests/rules/table.h"

enum { GAMES_EACH = 100, TRIES_EACH_PLY = 12, NO_MOVE = UINT16_MAX };

typedef struct {
    Table table;
    GameOptions options;
    Random random;
    GameMove played[GAME_MAX_PLIES];
    int ply;
    GameMove legal[GAME_MAX_MOVES];
    int legal_count;
} Walk;

/* From no change to nearly every key changed. */
static void draw_map(const GameOption *option, GameOptions *options, Random *random) {
    for (int left = (int)random_below(random, 2 * option->key_count); left > 0; left--) {
        int key = (int)random_below(random, option->key_count);
        options_map(option, options, key, (int)random_below(random, option->word_count));
    }
}

/* Numbers are often near their minimum, so that limits such as max_plies are reached. */
static GameOptions draw_options(const Game *game, Random *random) {
    GameOptions options = options_default(game);
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        if (option->kind == OPTION_CHOICE)
            options.slots[option->slot] = (int16_t)random_below(random, option->word_count);
        if (option->kind == OPTION_NUMBER && random_below(random, 2))
            options.slots[option->slot] =
                (int16_t)(option->min + random_below(random, (option->max - option->min) / 20 + 1));
        else if (option->kind == OPTION_NUMBER && option->is_variant && random_below(random, 2))
            options.slots[option->slot] =
                (int16_t)(option->min + random_below(random, option->max - option->min + 1));
        if (option->kind == OPTION_MAP && random_below(random, 3))
            draw_map(option, &options, random);
    }
    options_complete(game, &options, random_draw, random);
    return options;
}

static void walk_game(const Game *game, uint64_t seed, void (*check)(Walk *)) {
    Walk walk = {.table.game = game, .random = {seed}};
    walk.options = draw_options(game, &walk.random);
    game->start(&walk.table.state, &walk.options);
    for (;;) {
        walk.legal_count = game->legal_moves(&walk.table.state, walk.legal);
        check(&walk);
        if (walk.legal_count == 0)
            return;
        cr_assert_lt(walk.ply, GAME_MAX_PLIES, "%s does not end", game->word.id);
        GameMove move = walk.legal[random_below(&walk.random, walk.legal_count)];
        walk.played[walk.ply++] = move;
        game->play(&walk.table.state, move);
    }
}

static void check_every_position(void (*check)(Walk *)) {
    for (int i = 0; i < game_count(); i++)
        for (uint64_t seed = 0; seed < GAMES_EACH; seed++)
            walk_game(game_at(i), seed, check);
}

static int count_listings(const Walk *walk, GameMove move) {
    int count = 0;
    for (int i = 0; i < walk->legal_count; i++)
        count += walk->legal[i] == move;
    return count;
}

static bool is_printable(const char *text) {
    for (; *text; text++)
        if (*text != '\n' && (*text < ' ' || *text > '~'))
            return false;
    return true;
}

static void check_liveness(Walk *walk) {
    GameResult result = walk->table.game->result(&walk->table.state);
    cr_assert_eq(result.reason == NULL, walk->legal_count > 0);
    cr_assert(result.reason || result.winner == SIDE_NONE);
}

Test(contract, a_game_has_a_legal_move_exactly_while_it_is_live) {
    check_every_position(check_liveness);
}

static void check_round_trips(Walk *walk) {
    for (int i = 0; i < walk->legal_count; i++) {
        char text[GAME_MOVE_TEXT_SIZE];
        char reason[GAME_REASON_SIZE] = "";
        GameMove read = NO_MOVE;
        size_t length = walk->table.game->format_move(walk->legal[i], text);
        cr_assert_eq(length, strlen(text));
        cr_assert(walk->table.game->parse_move(&walk->table.state, text, &read, reason));
        cr_assert_eq(read, walk->legal[i], "%s reads as another move", text);
        cr_assert_eq(count_listings(walk, read), 1, "%s is listed twice", text);
    }
}

Test(contract, move_text_round_trips) {
    check_every_position(check_round_trips);
}

static void check_forgiveness(Walk *walk) {
    if (walk->legal_count == 0)
        return;
    char text[GAME_MOVE_TEXT_SIZE];
    char loose[2 * GAME_MOVE_TEXT_SIZE];
    walk->table.game->format_move(walk->legal[walk->legal_count - 1], text);
    TextBuffer buffer = text_begin(loose, sizeof loose);
    text_append(&buffer, " \t%s \r\n", text);
    for (char *at = loose; *at; at++)
        *at = (char)toupper(*at);
    table_expect_reading(&walk->table, loose, text);
}

Test(contract, capitals_and_outer_spaces_are_forgiven) {
    check_every_position(check_forgiveness);
}

/* An earlier move of this game, often with one byte changed: near misses reach the most rules. */
static void draw_near_miss(Walk *walk, char text[GAME_MOVE_TEXT_SIZE]) {
    GameMove move = walk->played[random_below(&walk->random, walk->ply)];
    size_t length = walk->table.game->format_move(move, text);
    size_t place = random_below(&walk->random, length);
    uint32_t kind = random_below(&walk->random, 4);
    if (kind == 0)
        text[place] = (char)random_below(&walk->random, 256);
    else if (kind == 1)
        text[place]++;
    else if (kind == 2)
        text[place] = '\0';
}

static void check_attempt(const Walk *walk, const char *text) {
    GameState state = walk->table.state;
    GameMove move = NO_MOVE;
    char reason[GAME_REASON_SIZE] = "";
    if (walk->table.game->parse_move(&state, text, &move, reason)) {
        cr_assert_eq(count_listings(walk, move), 1, "%s is accepted but not legal", text);
    } else {
        cr_assert_eq(move, NO_MOVE);
        cr_assert(reason[0] && is_printable(reason), "%s is refused without a reason", text);
        int rules = 0;
        for (const GameRule *rule = walk->table.game->rules; rule->id; rule++)
            rules += strstr(reason, rule->phrase) != NULL;
        cr_assert_eq(rules, 1, "\"%s\" has %d rules", reason, rules);
    }
    cr_assert_eq(memcmp(&state, &walk->table.state, sizeof state), 0);
}

static void check_refusals(Walk *walk) {
    for (int i = 0; walk->ply > 0 && i < TRIES_EACH_PLY; i++) {
        char text[GAME_MOVE_TEXT_SIZE];
        draw_near_miss(walk, text);
        check_attempt(walk, text);
    }
}

Test(contract, only_legal_moves_are_accepted_and_a_refusal_changes_nothing) {
    check_every_position(check_refusals);
}

static void check_replay(Walk *walk) {
    GameState replayed;
    memset(&replayed, 0xa5, sizeof replayed);
    walk->table.game->start(&replayed, &walk->options);
    for (int ply = 0; ply < walk->ply; ply++)
        walk->table.game->play(&replayed, walk->played[ply]);
    cr_assert_eq(memcmp(&replayed, &walk->table.state, sizeof replayed), 0);
}

Test(contract, a_replay_gives_the_same_bytes_whatever_the_memory_held) {
    check_every_position(check_replay);
}

static void check_views(Walk *walk) {
    char drawing[GAME_DRAWING_SIZE];
    walk->table.game->draw(&walk->table.state, drawing);
    size_t length = strlen(drawing);
    cr_assert(length > 0 && length < GAME_DRAWING_SIZE - 1, "the drawing is empty or cut");
    cr_assert(is_printable(drawing) && drawing[length - 1] == '\n');
    json_t *description = table_describe(&walk->table);
    cr_assert_gt(json_object_size(description), 0);
    json_decref(description);
}

Test(contract, drawings_and_descriptions_are_plain_ascii) {
    check_every_position(check_views);
}

static void check_stored_options(Walk *walk) {
    if (walk->ply > 0)
        return;
    char text[OPTIONS_TEXT_SIZE];
    GameOptions read;
    options_format(walk->table.game, &walk->options, text);
    cr_assert(options_parse(walk->table.game, text, &read), "%s is not read back", text);
    cr_assert_eq(memcmp(&read, &walk->options, sizeof read), 0);
}

Test(contract, options_text_round_trips) {
    check_every_position(check_stored_options);
}
