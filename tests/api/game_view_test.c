#include "api/game_view.h"
#include "rules/options.h"
#include "tests/api/check.h"

#define TILES                                                                                      \
    "['translation', 'elevator', 'gravity', 'mirror', 'veil', 'fate', 'satellite', 'conversion', " \
    "'ellipsis']"

#define PRINTED "'points': 9, 'effects': {}, 'max_quiet_plies': 0"

static Problem problem;
static GameOptions options;

static bool read_options(const char *game, const char *text) {
    json_t *given = text ? parse_quoted(text) : NULL;
    bool ok = game_options_read(game_find(game), given, &options, &problem);
    json_decref(given);
    return ok;
}

/* Parses the one member that `out` holds, and returns its value. */
static json_t *parse_member(Buffer *out, const char *name) {
    Buffer wrapped = {0};
    buffer_format(&wrapped, "{%s}", out->data);
    buffer_free(out);
    json_t *object = parse_emitted(&wrapped);
    json_t *value = json_incref(json_object_get(object, name));
    json_decref(object);
    return value;
}

static void check_options(const char *game, const char *given, const char *expected) {
    cr_assert(read_options(game, given), "%s", problem.detail);
    Buffer out = {0};
    game_emit_options(&out, game_find(game), &options);
    check_json(parse_member(&out, "options"), expected);
}

Test(game_view, fills_in_default_options) {
    check_options("ultimate", NULL, "{'tiebreak': 'draw'}");
    check_options("tempest", "{'tiles': null, 'max_plies': ''}",
                  "{'tiles': null, 'max_plies': 1000, " PRINTED "}");
}

Test(game_view, forgives_spellings_in_options) {
    check_options("ultimate", "{'tiebreak': ' Most_Boards'}", "{'tiebreak': 'most_boards'}");
    check_options("tempest", "{'tiles': " TILES ", 'max_plies': 10.0}",
                  "{'tiles': " TILES ", 'max_plies': 10, " PRINTED "}");
    check_options("tempest",
                  "{'max_plies': '60', 'tiles': 'translation, "
                  "Ascenseur,GRAVITÉ,miroir,voile,destin,satellite,conversion,ellipse'}",
                  "{'tiles': " TILES ", 'max_plies': 60, " PRINTED "}");
}

Test(game_view, reads_a_variant_in_each_form_and_shows_only_changed_effects) {
    static const char *const forms[] = {
        "{'points': 5, 'max_quiet_plies': 40, 'effects': {'veil': 'blank', 'mirror': 'fate'}}",
        "{'points': '5', 'max_quiet_plies': '40', 'effects': 'mirror:fate, veil:blank'}",
        ("{'points': 5.0, 'max_quiet_plies': 40, 'effects': {'Voile': 'vierge', "
         "'miroir': 'Destin', 'fate': 'fate', 'gravity': null, 'elevator': ''}}"),
    };
    for (size_t i = 0; i < COUNT(forms); i++)
        check_options("tempest", forms[i],
                      "{'tiles': null, 'max_plies': 1000, 'points': 5, 'max_quiet_plies': 40, "
                      "'effects': {'mirror': 'fate', 'veil': 'blank'}}");
}

Test(game_view, refuses_options_by_name) {
    static const char *const cases[][4] = {
        {"ultimate", "{'tiebreak': 'most_board'}", "options.tiebreak", "mean \"most_boards\"?"},
        {"ultimate", "{'tiebreak': 1}", "options.tiebreak", "one of draw, most_boards"},
        {"ultimate", "{'tiles': null}", "options.tiles", "Allowed here: tiebreak."},
        {"tempest", "{'tiles': 1, 'maxPlies': 10}", "options.maxPlies", "mean \"max_plies\"?"},
        {"tempest", "{'max_plies': 9}", "options.max_plies", "from 10 to 1000"},
        {"tempest", "{'max_plies': 65546}", "options.max_plies", "from 10 to 1000"},
        {"tempest", "{'points': 0}", "options.points", "from 1 to 30"},
        {"tempest", "{'max_quiet_plies': 9}", "options.max_quiet_plies", "or 0 for no limit"},
        {"tempest", "{'effects': {'viel': 'fate'}}", "options.effects.viel", "mean \"veil\"?"},
        {"tempest", "{'effects': {'blank': 'fate'}}", "options.effects.blank", "translation"},
        {"tempest", "{'effects': {'veil': 'blanc'}}", "options.effects.veil", "mean \"blank\"?"},
        {"tempest", "{'effects': 'veil:fate,voile:blank'}", "options.effects.voile", "twice"},
        {"tempest", "{'effects': ['veil']}", "options.effects", "must be an object"},
        {"tempest", "{'tiles': [1]}", "options.tiles", "not a list of texts"},
        {"tempest", "{'tiles': 'veil,voile'}", "options.tiles", "\"voile\" is there twice"},
        {"tempest", "{'tiles': 'viel'}", "options.tiles", "among them. Did you mean \"veil\"?"},
        {"tempest", "{'tiles': ['translation']}", "options.tiles", "\"elevator\" is missing"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        cr_assert_not(read_options(cases[i][0], cases[i][1]), "%s", cases[i][1]);
        check_invalid_field(&problem, cases[i][2], cases[i][3]);
    }
}

static GameState play_two(const Game *game, const char *first, const char *second) {
    GameState state;
    game->start(&state, &options);
    for (int ply = 0; ply < 2; ply++) {
        GameMove move;
        char reason[GAME_REASON_SIZE];
        cr_assert(game->parse_move(&state, ply ? second : first, &move, reason));
        game->play(&state, move);
    }
    return state;
}

Test(game_view, writes_a_position) {
    const Game *game = game_find("tempest");
    cr_assert(read_options("tempest", "{'tiles': " TILES "}"));
    GameState state = play_two(game, "a1", "c3");
    Buffer out = {0};
    game_emit_state(&out, game, &state);
    check_json(parse_member(&out, "state"),
               "{'tiles': " TILES ", 'effects': " TILES
               ", 'face_down': [], 'grid': ['x..', '.n.', '..o'], 'score': "
               "{'x': 0, 'o': 0}, 'must_move': null}");
    game_emit_legal_moves(&out, game, &state);
    check_json(parse_member(&out, "legal_moves"), "['b1', 'c1', 'a2', 'c2', 'a3', 'b3']");
}

Test(game_view, writes_results) {
    Buffer out = {0};
    game_emit_result(&out, (GameResult){NULL, SIDE_NONE});
    check_json(parse_member(&out, "result"), "null");
    game_emit_result(&out, (GameResult){"no_moves", SIDE_NONE});
    check_json(parse_member(&out, "result"), "{'winner': null, 'reason': 'no_moves'}");
    game_emit_result(&out, (GameResult){"line", SIDE_O});
    check_json(parse_member(&out, "result"), "{'winner': 'o', 'reason': 'line'}");
}

Test(game_view, describes_a_game_and_its_options) {
    Buffer out = {0};
    game_emit(&out, game_find("tempest"));
    json_t *game = parse_emitted(&out), *aliases, *tiles, *veil;
    const char *id, *kind;
    int min, max, fallback;
    cr_assert_eq(json_unpack(game, "{s:s, s:O, s:{s:{s:s, s:O, s:{s:O}, s:n}, s:{s:i, s:i, s:i}}}",
                             "id", &id, "aliases", &aliases, "options", "tiles", "kind", &kind,
                             "values", &tiles, "aliases", "veil", &veil, "default", "max_plies",
                             "min", &min, "max", &max, "default", &fallback),
                 0);
    cr_assert_str_eq(id, "tempest");
    cr_assert_str_eq(kind, "shuffle");
    check_json(aliases, "['tempête', 'tempete']");
    check_json(tiles, TILES);
    check_json(veil, "['voile']");
    cr_assert(min == 10 && max == 1000 && fallback == 1000);
    json_decref(game);
}
