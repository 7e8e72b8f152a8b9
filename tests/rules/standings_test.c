/* Standings, against examples worked out in the comments. */
#include <criterion/criterion.h>

#include "tests/rules/event.h"

typedef struct {
    int seed, rank;
    double points, buchholz, sonneborn_berger;
} Row;

static void expect_rows(const Event *event, const Row *expected) {
    Standings standings = event_standings(event);
    for (int i = 0; i < event->tournament.entrant_count; i++) {
        const Standing *row = &standings.rows[i];
        cr_assert(row->entrant + 1 == expected[i].seed && row->rank == expected[i].rank &&
                      row->points == expected[i].points && row->buchholz == expected[i].buchholz &&
                      row->sonneborn_berger == expected[i].sonneborn_berger,
                  "row %d is {%d, %d, %g, %g, %g}", i, row->entrant + 1, row->rank, row->points,
                  row->buchholz, row->sonneborn_berger);
    }
    standings_free(&standings);
}

static const char *kind(const Standings *standings, int seed, int round) {
    return share_kind_name(event_row(standings, seed)->rounds[round - 1].kind);
}

/* 4 withdraws after round 2, and 6 enters for round 3. */
static Event eventful_swiss(void) {
    Event event = event_new(FORMAT_SWISS, 6, 3, 1);
    event_record(&event, "1-3:W 4-2:D 5");
    event_record(&event, "5-1:L 3-4:+ 2");
    event_record(&event, "1-2:D 6-5:L 3");
    return event;
}

/* Opponents count 4 as 1, for the missed last round is a draw; 6's missed rounds stay 0.
 * A dummy (d) has one's own score, but at most 1.5, or in a forfeit the opponent's.
 *
 *   seed  points       opponents' scores   Buchholz  Sonneborn-Berger
 *   1     1   1  0.5   2     2     2       6         2 + 2 + 1        = 5
 *   2     0.5 1  0.5   1     d1.5  2.5     5         0.5 + 1.5 + 1.25 = 3.25
 *   3     0   1  1     2.5   d1    d1.5    5         0 + 1 + 1.5      = 2.5
 *   5     1   0  1     d1.5  2.5   0       4         1.5 + 0 + 0      = 1.5
 *   4     0.5 0  0     2     d0.5  d0.5    3         1 + 0 + 0        = 1
 *   6     0   0  0     d0    d0    2       2         0 */
Test(standings, unplayed_swiss_rounds_count_against_dummies) {
    Event event = eventful_swiss();
    expect_rows(&event, (Row[]){{1, 1, 2.5, 6, 5},
                                {2, 2, 2, 5, 3.25},
                                {3, 3, 2, 5, 2.5},
                                {5, 4, 2, 4, 1.5},
                                {4, 5, 0.5, 3, 1},
                                {6, 6, 0, 2, 0}});
    event_free(&event);
}

Test(standings, shares_say_what_each_round_was) {
    Event event = eventful_swiss();
    Standings standings = event_standings(&event);
    cr_assert_str_eq(kind(&standings, 3, 1), "played");
    cr_assert_str_eq(kind(&standings, 3, 2), "forfeit_win");
    cr_assert_str_eq(kind(&standings, 3, 3), "bye");
    cr_assert_str_eq(kind(&standings, 4, 2), "forfeit_loss");
    cr_assert_str_eq(kind(&standings, 4, 3), "absent");
    const Standing *row = event_row(&standings, 3);
    cr_assert(row->played == 2 && row->won == 1 && row->drawn == 0 && row->lost == 1);
    cr_assert(row->rounds[1].opponent == 3 && row->rounds[2].opponent == NO_ENTRANT);
    standings_free(&standings);
    event_free(&event);
}

static double second_seed_after_missing_a_round(const char *last_round) {
    Event event = event_new(FORMAT_SWISS, 2, 3, 2);
    event_record(&event, "1-2:WW");
    event_record(&event, "1");
    event_record(&event, last_round);
    Standings standings = event_standings(&event);
    const RoundShare *shares = event_row(&standings, 1)->rounds;
    cr_assert(shares[1].points == 2 && shares[1].opponent_score == 3);
    double score = shares[0].opponent_score;
    standings_free(&standings);
    event_free(&event);
    return score;
}

Test(standings, missed_rounds_are_draws_unless_the_entrant_turns_up_again) {
    cr_assert_eq(second_seed_after_missing_a_round("1"), 2);
    cr_assert_eq(second_seed_after_missing_a_round("1-2:++"), 1);
    cr_assert_eq(second_seed_after_missing_a_round("1-2:W+"), 0);
}

Test(standings, only_a_pairing_forfeited_to_its_end_is_unplayed) {
    Event event = event_new(FORMAT_SWISS, 6, 1, 2);
    event_record(&event, "1-2:+ 3-4:00 5-6:0+");
    Standings standings = event_standings(&event);
    cr_assert_str_eq(kind(&standings, 2, 1), "played");
    cr_assert_str_eq(kind(&standings, 3, 1), "forfeit_loss");
    cr_assert_str_eq(kind(&standings, 4, 1), "forfeit_loss");
    cr_assert_str_eq(kind(&standings, 5, 1), "forfeit_win");
    cr_assert_eq(event_row(&standings, 3)->lost, 2);
    standings_free(&standings);
    event_free(&event);
}

/* 2's forfeit wins count as games: 2 times 3's score of 1.5. Byes add nothing. */
Test(standings, a_round_robin_has_no_dummies_and_no_buchholz) {
    Event event = event_new(FORMAT_ROUND_ROBIN, 3, 0, 2);
    event_record(&event, "2-3:++ 1");
    event_record(&event, "1-2:WW 3");
    event_record(&event, "3-1:WD 2");
    expect_rows(&event, (Row[]){{1, 1, 2.5, 0, 4.75}, {2, 2, 2, 0, 3}, {3, 3, 1.5, 0, 3.75}});
    event_free(&event);
}

Test(standings, full_ties_share_a_rank_in_seed_order) {
    Event event = event_new(FORMAT_SWISS, 4, 1, 1);
    expect_rows(&event, (Row[]){{1, 1}, {2, 1}, {3, 1}, {4, 1}});
    event_record(&event, "1-3:L 4-2:L");
    expect_rows(&event,
                (Row[]){{2, 1, 1, 0, 0}, {3, 1, 1, 0, 0}, {1, 3, 0, 1, 0}, {4, 3, 0, 1, 0}});
    event_free(&event);
}

Test(standings, every_format_has_a_name_and_says_what_decides_its_rounds) {
    static const struct {
        const char *name;
        bool has_rounds;
        int rounds_for_six;
    } EXPECTED[TOURNAMENT_FORMAT_COUNT] = {[FORMAT_ROUND_ROBIN] = {"round_robin", true, 5},
                                           [FORMAT_SWISS] = {"swiss", true, 0},
                                           [FORMAT_KNOCKOUT] = {"knockout", true, 3},
                                           [FORMAT_LADDER] = {"ladder", false, 0}};
    for (TournamentFormat format = 0; (int)format < TOURNAMENT_FORMAT_COUNT; format++) {
        cr_assert_str_eq(tournament_format_name(format), EXPECTED[format].name);
        cr_assert_eq(tournament_has_rounds(format), EXPECTED[format].has_rounds);
        cr_assert_eq(tournament_round_count(format, 6), EXPECTED[format].rounds_for_six);
    }
}

/* 4 never plays again after round 1. A half-point bye is no return, so opponents count both of the
 * absences around it as draws: 0.5 + 0.5 + 0.5. A dummy (d) has at most 2.
 *
 *   seed  points          opponents' scores       Buchholz  Sonneborn-Berger
 *   1     1  1  1    1    1    3     d2    1      7         7
 *   2     1  0  1    1    1.5  4     1     d2     8.5       1.5 + 1 + 2 = 4.5
 *   3     0  1  0    0    4    d1    3     4      12        1
 *   4     0  0  0.5  0    3    d0.5  d0.5  d0.5   4.5       0.25 */
Test(standings, a_half_point_bye_is_unplayed_by_choice) {
    Event event = event_new(FORMAT_SWISS, 4, 4, 1);
    event_record(&event, "1-3:W 2-4:W");
    event_record(&event, "1-2:W 3");
    event_record(&event, "2-3:W 1 4h");
    event_record(&event, "1-3:W 2");
    expect_rows(
        &event,
        (Row[]){{1, 1, 4, 7, 7}, {2, 2, 3, 8.5, 4.5}, {3, 3, 1, 12, 1}, {4, 4, 0.5, 4.5, 0.25}});
    Standings standings = event_standings(&event);
    cr_assert_str_eq(kind(&standings, 4, 3), "half_bye");
    cr_assert_eq(event_row(&standings, 4)->played, 1);
    standings_free(&standings);
    event_free(&event);
}
