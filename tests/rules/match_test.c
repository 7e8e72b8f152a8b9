/* A match as a value: seats, turns, time and endings. */
#include <criterion/criterion.h>
#include <string.h>

#include "rules/match.h"
#include "rules/options.h"
#include "tests/rules/table.h"

enum { ADA = 1, BOB, CY, DI, START_MS = 1000 };

static const ClockControl BLITZ = {.initial_ms = 500, .increment_ms = 50};

static Match empty_match(const char *game_name, const char *options_text, ClockControl control) {
    const Game *game = game_find(game_name);
    GameOptions options;
    cr_assert(options_parse(game, options_text, &options));
    return match_new(game, &options, control);
}

static void seat(Match *match, PlayerKey player, Side side) {
    match_reserve(match, player, side);
    match_take_seat(match, player, START_MS);
}

static Match with_ada_and_bob(Match match) {
    seat(&match, ADA, SIDE_X);
    seat(&match, BOB, SIDE_O);
    return match;
}

static Match ultimate(ClockControl control) {
    return with_ada_and_bob(empty_match("ultimate", "tiebreak=draw", control));
}

static int64_t play_any(Match *match, int64_t arrived_ms, int64_t now_ms) {
    GameMove moves[GAME_MAX_MOVES];
    cr_assert_gt(match->game->legal_moves(&match->state, moves), 0);
    return match_play(match, moves[0], arrived_ms, now_ms);
}

static void expect_result(const Match *match, const char *reason, Outcome of_x, Outcome of_o) {
    cr_assert(match_is_over(match));
    cr_assert_eq(match_turn(match), SIDE_NONE);
    cr_assert_str_eq(match_result(match).reason, reason);
    cr_assert_eq(match_outcome(match, SIDE_X), of_x);
    cr_assert_eq(match_outcome(match, SIDE_O), of_o);
}

Test(match, a_reserved_seat_is_neither_open_nor_taken) {
    Match match = empty_match("ultimate", "tiebreak=draw", BLITZ);
    match_reserve(&match, BOB, SIDE_O);
    cr_assert_eq(match_open_places(&match, SIDE_X), 1);
    cr_assert_eq(match_open_places(&match, SIDE_O), 0);
    cr_assert_eq(match_seat_of(&match, BOB)->side, SIDE_O);
    cr_assert_eq(match_side_of(&match, BOB), SIDE_NONE);
    cr_assert_null(match_seat_of(&match, ADA));
}

Test(match, the_last_seat_taken_starts_it_and_the_clock_of_x) {
    Match match = empty_match("ultimate", "tiebreak=draw", BLITZ);
    match_reserve(&match, BOB, SIDE_O);
    seat(&match, ADA, SIDE_X);
    cr_assert_not(match_may_move(&match, ADA));
    cr_assert_not(match_clock_runs(&match));
    cr_assert_eq(match_left_ms(&match, SIDE_X, 5000), 500);
    match_take_seat(&match, BOB, 5000);
    cr_assert(match_may_move(&match, ADA));
    cr_assert(match_clock_runs(&match));
    cr_assert_eq(match_deadline_ms(&match), 5500);
}

Test(match, an_untimed_one_has_no_running_clock) {
    Match match = ultimate((ClockControl){0});
    cr_assert_not(match_clock_runs(&match));
}

/* x has three members, whose seats are reserved in one order and taken in another. */
static void expect_movers(bool rotate, const char *const movers[], int plies) {
    Match match = empty_match("ultimate", "tiebreak=draw", (ClockControl){0});
    match.places[SIDE_X] = 3;
    match.rotate = rotate;
    for (PlayerKey player = ADA; player <= DI; player++)
        match_reserve(&match, player, player == DI ? SIDE_O : SIDE_X);
    const PlayerKey joining[] = {CY, DI, ADA, BOB};
    for (int i = 0; i < 4; i++)
        match_take_seat(&match, joining[i], START_MS);
    for (int ply = 0; ply < plies; ply++, play_any(&match, START_MS, START_MS))
        for (PlayerKey player = ADA; player <= DI + 1; player++)
            cr_assert_eq(match_may_move(&match, player),
                         strchr(movers[ply], 'a' + player - ADA) != NULL, "player %d at ply %d",
                         (int)player, ply);
}

Test(match, any_member_of_the_side_may_move) {
    expect_movers(false, (const char *[]){"abc", "d", "abc"}, 3);
}

Test(match, a_rotating_side_moves_in_joining_order) {
    expect_movers(true, (const char *[]){"c", "d", "a", "d", "b", "d", "c"}, 7);
}

Test(match, the_time_between_arrival_and_commit_is_charged_to_nobody) {
    Match match = ultimate(BLITZ);
    cr_assert_eq(play_any(&match, 1200, 1300), 350);
    cr_assert_eq(match_left_ms(&match, SIDE_X, 1400), 350);
    cr_assert_eq(match_left_ms(&match, SIDE_O, 1400), 400);
    cr_assert_eq(match_deadline_ms(&match), 1800);
}

Test(match, only_the_other_sides_move_declines_a_draw) {
    Match match = ultimate(BLITZ);
    match.draw_offer = SIDE_X;
    play_any(&match, START_MS, START_MS);
    cr_assert_eq(match.draw_offer, SIDE_X);
    play_any(&match, START_MS, START_MS);
    cr_assert_eq(match.draw_offer, SIDE_NONE);
}

Test(match, the_games_own_ending_finishes_it) {
    Match match = with_ada_and_bob(empty_match("tempest", TABLE_LAYOUT_A " max_plies=12", BLITZ));
    while (!match_is_over(&match))
        play_any(&match, START_MS, START_MS);
    GameResult result = match.game->result(&match.state);
    cr_assert_str_eq(match_result(&match).reason, result.reason);
    cr_assert_eq(match_result(&match).winner, result.winner);
}

Test(match, an_ending_stops_the_clock_and_ends_an_offer) {
    Match match = ultimate(BLITZ);
    match.draw_offer = SIDE_O;
    match_finish(&match, SIDE_NONE, MATCH_BY_AGREEMENT, 1100);
    expect_result(&match, "agreement", OUTCOME_DRAWN, OUTCOME_DRAWN);
    cr_assert_eq(match_left_ms(&match, SIDE_X, 9000), 400);
    cr_assert_eq(match.draw_offer, SIDE_NONE);
}

Test(match, an_aborted_one_has_no_result) {
    Match match = ultimate(BLITZ);
    match_abort(&match, 1100);
    cr_assert(match_is_over(&match));
    cr_assert_null(match_result(&match).reason);
    cr_assert_not(match_may_move(&match, ADA));
}

Test(match, a_timeout_is_lost_by_the_side_to_move_whoever_is_present) {
    Match match = ultimate(BLITZ);
    match_time_out(&match, false);
    expect_result(&match, "timeout", OUTCOME_LOST, OUTCOME_WON);
    cr_assert_eq(match_left_ms(&match, SIDE_X, START_MS), 0);
    cr_assert_eq(match_left_ms(&match, SIDE_O, START_MS), 500);
}

static Match with_first_move_limit(int64_t first_move_ms, int plies) {
    Match match = ultimate(BLITZ);
    match.first_move_ms = first_move_ms;
    while (match.ply < plies)
        play_any(&match, START_MS, START_MS);
    return match;
}

Test(match, the_first_move_limit_holds_once_for_each_side_and_never_adds_time) {
    const int64_t cases[][3] = {{200, 0, 1200}, {200, 1, 1200}, {200, 2, 1550}, {900, 0, 1500}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Match match = with_first_move_limit(cases[i][0], (int)cases[i][1]);
        cr_assert_eq(match_deadline_ms(&match), cases[i][2], "case %zu", i);
    }
}

Test(match, missing_a_first_move_forfeits_and_two_absent_sides_both_lose) {
    const struct {
        int plies;
        bool o_is_present;
        const char *reason;
        Outcome of_x, of_o;
    } cases[] = {
        {0, true, "forfeit", OUTCOME_LOST, OUTCOME_WON},
        {0, false, "forfeit", OUTCOME_LOST, OUTCOME_LOST},
        {1, false, "forfeit", OUTCOME_WON, OUTCOME_LOST},
        {2, false, "timeout", OUTCOME_LOST, OUTCOME_WON},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Match match = with_first_move_limit(200, cases[i].plies);
        match_time_out(&match, cases[i].o_is_present);
        expect_result(&match, cases[i].reason, cases[i].of_x, cases[i].of_o);
    }
}

Test(match, a_replay_stops_at_its_limit_or_an_illegal_move_and_can_be_rewound) {
    Match match = ultimate(BLITZ);
    GameState start = match.state;
    cr_assert(match_replay(&match, "e5 d4 d4", 2));
    cr_assert_eq(match.ply, 2);
    match_rewind(&match);
    cr_assert_arr_eq(&match.state, &start, sizeof start);
    cr_assert_not(match_replay(&match, "e5 e5 d4", 3));
    cr_assert_eq(match.ply, 1);
}

Test(match, a_move_too_long_for_its_buffer_reads_as_empty) {
    const char *moves = "123456789012345 1234567890123456 e5";
    const char *expected[] = {"123456789012345", "", "e5"};
    char text[GAME_MOVE_TEXT_SIZE];
    for (int i = 0; i < 3; i++) {
        cr_assert(match_next_move_text(&moves, text));
        cr_assert_str_eq(text, expected[i]);
    }
    cr_assert_not(match_next_move_text(&moves, text));
}

Test(match, a_seat_that_is_given_up_is_open_and_the_others_keep_their_order) {
    const Game *game = game_find("ultimate");
    GameOptions options = options_default(game);
    Match match = match_new(game, &options, (ClockControl){0});
    match.places[SIDE_X] = 3;
    for (PlayerKey player = 1; player <= 3; player++) {
        match_reserve(&match, player, SIDE_X);
        match_take_seat(&match, player, 0);
    }
    match_give_up_seat(&match, 1);
    cr_expect(!match_seat_of(&match, 1) && match_open_places(&match, SIDE_X) == 1);
    cr_expect(match.seats[0].player == 2 && match.seats[1].player == 3);
}
