/* No advice on a match that counts. */
#include "tests/support/harness.h"
#include "tests/support/tournaments.h"

#define RATED "'game': 'ultimate', 'rated': true"
#define QUICK ", 'clock': {'per_move_ms': 3599999}"
/* Two ways to one position, and its mirror image. */
#define LINE "e5 d4 b2 e4 e2 f6 h8 d6"
#define TRANSPOSED "e5 e4 e2 d4 b2 f6 h8 d6"
#define MIRRORED "e5 f4 h2 e4 e2 d6 b8 f6"

static Reply *analyse(Client client, const char *moves) {
    return post(client, "/v1/games/ultimate/analysis", "{'moves': %s, 'time_ms': 10}",
                *moves ? moves_as_list(moves) : "[]");
}

static void expect_in_play(Reply *reply, Match match) {
    expect_json(expect_problem(reply, 409, "in_play"), 409, "{'match.id': '%s'}", match.id);
}

static Match rated_match(const Server *server, const char *settings, const char *moves) {
    Match match = match_start(entrant(server, 1), entrant(server, 2), settings);
    match_play(match, moves);
    return match;
}

SERVER_TEST(in_play, a_quick_match_forbids_all_analysis_of_its_game_to_its_players) {
    Match match = rated_match(server, RATED QUICK, "e5");
    expect_in_play(analyse(match.x, "a1"), match);
    expect_in_play(analyse(match.o, ""), match);
    expect_status(analyse(sign_up(server, "eve"), "e5"), 200);
    expect_status(post(match.x, "/v1/games/tempest/analysis", "moves=&time_ms=10"), 200);
    expect_status(post(match.x, "/v1/games/ultimate/replay", "moves=e5"), 200);
    expect_status(match_act(match.x, match.id, "resign"), 200);
    expect_status(analyse(match.x, "e5"), 200);
}

SERVER_TEST(in_play, casual_and_waiting_matches_forbid_nothing_but_a_tournaments_does) {
    Match casual = rated_match(server, "'game': 'ultimate'" QUICK, "e5");
    expect_status(match_create(casual.x, RATED QUICK ", 'opponent': 'p2'"), 201);
    expect_status(analyse(casual.x, "e5"), 200);
    expect_status(analyse(casual.o, "e5"), 200);
    Tournament cup = tournament_start(server, 2, "'clock': {'per_move_ms': 600000}");
    Match game = tournament_match(cup, 1);
    expect_in_play(analyse(game.x, "a1"), game);
    expect_status(analyse(cup.organiser, ""), 200);
}

SERVER_TEST(in_play, a_slow_match_forbids_only_lines_through_its_present_position) {
    const char *clocks[] = {"", ", 'clock': {'per_move_ms': 3600000}",
                            ", 'clock': {'initial_ms': 60000, 'increment_ms': 3600000}"};
    for (int i = 0; i < COUNT_OF(clocks); i++) {
        Match match = rated_match(server, text(RATED "%s", clocks[i]), LINE);
        expect_in_play(analyse(match.x, LINE), match);
        expect_in_play(analyse(match.o, LINE " a7 a1"), match);
        expect_in_play(analyse(match.x, TRANSPOSED), match);
        expect_in_play(analyse(match.x, MIRRORED " i7"), match);
        expect_in_play(post(match.x, "/v1/games/ultime/analysis",
                            "moves=E5,D4,b2,e4,e2,f6,h8,d6&options.tiebreak=most_boards"),
                       match);
        expect_status(analyse(match.x, "e5 d4 b2 e4 e2 f6 h8"), 200);
        expect_status(analyse(match.x, "e5 d4 b2 e4 e2 f6 h8 e6"), 200);
        expect_status(match_move(match.x, match.id, "a7", 8), 200);
        expect_status(analyse(match.x, LINE), 200);
        expect_status(match_act(match.x, match.id, "resign"), 200);
    }
}

SERVER_TEST(in_play, an_early_position_forbids_itself_and_not_its_images) {
    Match match = rated_match(server, RATED, "e5 d4");
    expect_in_play(analyse(match.x, "e5 d4"), match);
    expect_status(analyse(match.x, "e5 f4"), 200);
}

SERVER_TEST(in_play, tempest_is_known_by_its_layout_whatever_its_limits) {
    Match match = rated_match(server, "'game': 'tempest', 'rated': true", "a1 b1 c1");
    const char *path = "/v1/games/tempest/analysis";
    const char *tiles = reply_dump(match_show(match), "options.tiles");
    expect_in_play(post(match.o, path,
                        "{'moves': ['c1', 'b1', 'a1'], 'options': {'tiles': %s, 'points': 8, "
                        "'max_plies': 999}}",
                        tiles),
                   match);
    expect_status(
        post(match.o, path, "{'moves': ['c1', 'b1', 'a2'], 'options': {'tiles': %s}}", tiles), 200);
}

SERVER_TEST(in_play, an_answer_is_withheld_if_a_match_begins_meanwhile) {
    Match match = {NULL, entrant(server, 1), entrant(server, 2)};
    Reply *created = expect_status(match_create(match.x, RATED ", 'side': 'x'"), 201);
    Reply *asked =
        still_waiting(server, request_begin(match.x, "POST", "/v1/games/ultimate/analysis",
                                            "moves=e5&time_ms=4000"));
    match.id = reply_text(created, "id");
    expect_status(match_act(match.o, match.id, "join"), 200);
    expect_in_play(request_await(asked), match);
}

SERVER_TEST(in_play, the_review_of_a_copy_is_refused_and_others_are_not) {
    Match match = rated_match(server, RATED QUICK, "e5 d4");
    Match copy = rated_match(server, "'game': 'ultimate'", TRANSPOSED " a7");
    Match other = rated_match(server, "'game': 'ultimate'", "e5 d4 a1");
    expect_status(match_act(copy.x, copy.id, "resign"), 200);
    expect_status(match_act(other.x, other.id, "resign"), 200);
    match_await_review(match.x, copy.id);
    match_await_review(match.x, other.id);
    match_play(match, "b2 e4 e2 f6 h8 d6");
    expect_in_play(get(match.x, "%s", match_path(copy.id, "review")), match);
    expect_status(get(match.x, "%s", match_path(other.id, "review")), 200);
    expect_status(get(sign_up(server, "eve"), "%s", match_path(copy.id, "review")), 200);
}

static Reply *play_computer(Client client, const char *opening) {
    return match_create(
        client, text("'game': 'ultimate', 'computer': 1, 'opening': %s", moves_as_list(opening)));
}

SERVER_TEST(in_play, the_computer_does_not_play_on_from_a_copy) {
    Match match = rated_match(server, RATED QUICK, LINE);
    expect_in_play(play_computer(match.x, TRANSPOSED), match);
    expect_in_play(play_computer(match.x, MIRRORED " i7"), match);
    expect_in_play(play_computer(match.x, "e5 d4 b2 e4 e2 f6 h8"), match);
    expect_status(play_computer(match.x, "e5 d4 b2 e4"), 201);
    expect_status(play_computer(match.x, "e5 d4 b2 e4 e2 f6 h8 e6"), 201);
    expect_status(play_computer(sign_up(server, "eve"), LINE), 201);
    expect_status(match_create(match.x, "'game': 'ultimate', 'computer': 1"), 201);
}

SERVER_TEST(in_play, each_of_256_matches_is_compared_and_more_are_simply_refused) {
    Match match = {0};
    for (int i = 0; i < 256; i++)
        match = rated_match(server, RATED, i < 255 ? "a1" : "e5");
    expect_in_play(analyse(match.x, "e5"), match);
    expect_status(analyse(match.x, "i9"), 200);
    rated_match(server, RATED, "a1");
    expect_mention(expect_problem(analyse(match.x, "i9"), 409, "in_play"), "detail", "too many");
}
