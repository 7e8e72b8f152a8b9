/* The list of games, and replays. */
#include "tests/support/harness.h"

#define LAYOUT                                                                                     \
    "['translation', 'elevator', 'gravity', 'mirror', 'veil', 'fate', 'satellite', 'conversion', " \
    "'ellipsis']"

static Reply *replay(const Server *server, const char *game, const char *options,
                     const char *moves) {
    return post(anonymous(server), text("/v1/games/%s/replay", game),
                "{'options': %s, 'moves': %s}", options, moves);
}

SERVER_TEST(games, both_are_listed_with_their_options) {
    Reply *list = get(anonymous(server), "/v1/games");
    expect_json(list, 200,
                "{'items.0.id': 'ultimate', 'items.1.id': 'tempest', 'next_cursor': null}");
    expect_mention(expect_mention(list, "items.0.name", "Ultimate"), "items.1.name", "Tempest");
    cr_assert(strstr(reply_dump(list, "items.0.options"), "most_boards"));
    cr_assert(strstr(reply_dump(list, "items.1.options"), "max_plies"));
}

SERVER_TEST(games, no_moves_give_the_start) {
    expect_json(replay(server, "ultimate", "null", "[]"), 200,
                "{'ply': 0, 'turn': 'x', 'legal_moves.#': 81, 'result': null,"
                " 'options': {'tiebreak': 'draw'}, 'state.next_board': null}");
}

SERVER_TEST(games, ultimate_has_the_documented_state) {
    expect_json(replay(server, "ultimate", "{}", "['e5', ' D4 ']"), 200,
                "{'ply': 2, 'turn': 'x', 'legal_moves.#': 9, 'state': {'grid': ['.........',"
                " '.........', '.........', '...o.....', '....x....', '.........', '.........',"
                " '.........', '.........'], 'boards': ['...', '...', '...'], 'next_board': 0}}");
}

SERVER_TEST(games, tempest_has_the_documented_state) {
    expect_json(replay(server, "tempest", "{'tiles': " LAYOUT "}", "['a1', 'c3']"), 200,
                "{'ply': 2, 'legal_moves.#': 6, 'options.max_plies': 1000, 'state': {'tiles': %s,"
                " 'face_down': [], 'grid': ['x..', '.n.', '..o'], 'score': {'x': 0, 'o': 0},"
                " 'must_move': null, 'effects': %s}}",
                LAYOUT, LAYOUT);
}

SERVER_TEST(games, french_names_are_understood) {
    const char *options = "{'tiles': ['translation', 'Ascenseur', 'GRAVITÉ', 'miroir', 'voile',"
                          " 'destin', 'satellite', 'conversion', 'ellipse']}";
    expect_json(replay(server, "Temp%C3%AAte", options, "[]"), 200, "{'options.tiles': %s}",
                LAYOUT);
    expect_json(match_create(sign_up(server, "ada"), "'game': 'Morpion Ultime'"), 201,
                "{'game': 'ultimate'}");
}

SERVER_TEST(games, a_whole_game_gives_its_result) {
    const Script *scripts[] = {&ultimate_drawn, &ultimate_won_on_boards, &tempest_won_on_points};
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        const Script *script = scripts[i];
        expect_json(replay(server, script->game, script->options, moves_as_list(script->moves)),
                    200, "{'result': %s, 'turn': null, 'legal_moves': []}", script->result);
    }
}

SERVER_TEST(games, an_illegal_move_is_refused_with_its_ply) {
    Reply *reply = replay(server, "ultimate", "{}", "['e5', 'd4', 'i9', 'g7']");
    expect_json(expect_problem(reply, 422, "illegal_move"), 422, "{'ply': 2, 'legal_moves.#': 9}");
    expect_mention(reply, "detail", "top left");
}

SERVER_TEST(games, a_move_after_the_end_is_illegal) {
    const char *moves = moves_as_list(text("%s a1", ultimate_won_by_x.moves));
    expect_json(replay(server, "ultimate", "{}", moves), 422,
                "{'code': 'illegal_move', 'ply': 37, 'legal_moves': []}");
}

SERVER_TEST(games, moves_must_be_a_list) {
    expect_invalid(post(anonymous(server), "/v1/games/ultimate/replay", "{}"), "moves");
    expect_invalid(replay(server, "ultimate", "{}", "{'0': 'e5'}"), "moves");
}

SERVER_TEST(games, bad_options_are_refused_by_name) {
    const char *cases[][3] = {
        {"ultimate", "{'tiebreak': 'coin'}", "options.tiebreak"},
        {"ultimate", "{'max_plies': 20}", "options.max_plies"},
        {"ultimate", "7", "options"},
        {"tempest", "{'max_plies': 9}", "options.max_plies"},
        {"tempest", "{'max_plies': 1001}", "options.max_plies"},
        {"tempest", "{'tiles': ['veil']}", "options.tiles"},
        {"tempest", text("{'tiles': %s}", text_replace(LAYOUT, "fate", "veil")), "options.tiles"},
        {"tempest", text("{'tiles': %s}", text_replace(LAYOUT, "fate", "luck")), "options.tiles"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        expect_invalid(replay(server, cases[i][0], cases[i][1], "[]"), cases[i][2]);
}

SERVER_TEST(games, an_unknown_game_is_not_found) {
    expect_problem(replay(server, "chess", "{}", "[]"), 404, "not_found");
}
