/* Brackets, and who goes through. */
#include <criterion/criterion.h>

#include "tests/rules/event.h"

static bool is_over(TournamentFormat format, int games_per_pairing, const char *games) {
    Pairing pairing = {1, {0, 1}};
    event_score(&pairing, games);
    return pairing_is_over(format, games_per_pairing, &pairing);
}

Test(knockout, a_tie_plays_two_more_games_at_most) {
    cr_assert_not(is_over(FORMAT_KNOCKOUT, 2, "W"));
    cr_assert(is_over(FORMAT_KNOCKOUT, 2, "WD"));
    cr_assert_not(is_over(FORMAT_KNOCKOUT, 2, "WL"));
    cr_assert(is_over(FORMAT_KNOCKOUT, 2, "WLL"));
    cr_assert_not(is_over(FORMAT_KNOCKOUT, 2, "WLD"));
    cr_assert(is_over(FORMAT_KNOCKOUT, 2, "WLD0"));
    cr_assert(is_over(FORMAT_SWISS, 2, "WL"));
}

Test(knockout, sixteen_get_the_standard_bracket) {
    Event event = event_new(FORMAT_KNOCKOUT, 16, 0, 1);
    event_expect_round(&event, "1-16 9-8 4-13 12-5 2-15 10-7 3-14 11-6");
    event_free(&event);
}

Test(knockout, byes_upsets_and_ties_decide_ranks_by_round_alone) {
    Event event = event_new(FORMAT_KNOCKOUT, 6, 0, 1);
    event_expect_round(&event, "1 4-5 2 6-3");
    event_score(&event.boards[1], "L");
    event_score(&event.boards[3], "DDD");
    event_expect_round(&event, "5-1 3-2");
    event_score(&event.boards[0], "DW");
    event_score(&event.boards[1], "000");
    event_expect_round(&event, "2-5");
    event_score(&event.boards[0], "W");

    static const int SEEDS[] = {2, 5, 1, 3, 4, 6}, RANKS[] = {1, 2, 3, 3, 5, 5};
    static const int REACHED[] = {4, 3, 2, 2, 1, 1};
    static const double POINTS[] = {1, 2.5, 0.5, 1.5, 0, 1.5};
    Standings standings = event_standings(&event);
    for (int i = 0; i < 6; i++) {
        const Standing *row = &standings.rows[i];
        cr_assert(row->entrant + 1 == SEEDS[i] && row->rank == RANKS[i], "row %d", i);
        cr_assert(row->round_reached == REACHED[i] && row->points == POINTS[i], "row %d", i);
    }
    standings_free(&standings);
    event_free(&event);
}

Test(knockout, nobody_goes_through_a_pairing_still_in_play) {
    Event event = event_new(FORMAT_KNOCKOUT, 4, 0, 2);
    event_record(&event, "1-4:W 3-2:WD");
    Standings standings = event_standings(&event);
    cr_assert_eq(event_row(&standings, 1)->round_reached, 1);
    cr_assert_eq(event_row(&standings, 3)->round_reached, 2);
    standings_free(&standings);
    event_free(&event);
}

/* With every game drawn the higher seed goes through, so each round is the best against the worst
 * of the seeds that are left. */
static void check_field(int count) {
    Event event = event_new(FORMAT_KNOCKOUT, count, 0, 1);
    int size = 1 << event.tournament.rounds;
    cr_assert(size >= count && size / 2 < count);
    for (; size > 1; size /= 2) {
        event_pair(&event);
        int seeded = 0;
        for (int i = 0; i < event.board_count; i++) {
            const int *entrants = event.boards[i].entrants;
            int due = size - 1 - entrants[0];
            seeded += entrants[1] == (due < count ? due : NO_ENTRANT);
        }
        cr_assert(event.board_count == size / 2 && seeded == size / 2, "%d entrants", count);
        event_play(&event, "D", &(Random){0});
    }
    event_free(&event);
}

Test(knockout, seeds_meet_as_late_as_they_can_in_every_field) {
    for (int count = 2; count <= 130; count++)
        check_field(count);
    check_field(1000);
    check_field(tournament_max_entrants(FORMAT_KNOCKOUT));
}
