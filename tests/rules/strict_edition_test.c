/* What events that begin today do differently from older ones, which keep their rules. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "rules/standings.h"
#include "tests/rules/event.h"

static Event event_under(TournamentEdition edition, TournamentFormat format, int count, int rounds,
                         int games) {
    Event event = event_new(format, count, rounds, games);
    event.tournament.edition = edition;
    return event;
}

/* Third sides running, and imbalances over two. */
static int count_unfair_sides(TournamentEdition edition, int seed) {
    enum { COUNT = 16 };
    int balance[COUNT] = {0}, run[COUNT] = {0}, faults = 0;
    Event event = event_under(edition, FORMAT_SWISS, COUNT, 7, 1);
    for (Random random = {seed}; event.round < 7;) {
        event_pair(&event);
        event_play(&event, "WWLLD", &random);
        for (int i = 0; i < 2 * event.board_count; i++) {
            int entrant = event.boards[i / 2].entrants[i % 2], side = i % 2 ? -1 : 1;
            balance[entrant] += side;
            run[entrant] = run[entrant] * side > 0 ? run[entrant] + side : side;
            faults += abs(run[entrant]) > 2 || abs(balance[entrant]) > 2;
        }
    }
    event_free(&event);
    return faults;
}

Test(strict_edition, a_swiss_gives_nobody_one_side_three_times_running) {
    int before = 0;
    for (int seed = 0; seed < 200; seed++) {
        cr_assert_eq(count_unfair_sides(EDITION_STRICT, seed), 0, "seed %d", seed);
        before += count_unfair_sides(EDITION_FIRST, seed);
    }
    cr_assert_gt(before, 0);
}

static int bye_after_a_forfeit(TournamentEdition edition) {
    Event event = event_under(edition, FORMAT_SWISS, 5, 4, 1);
    event_record(&event, "1-2:D 3-4:+ 5");
    event_record(&event, "5-1:L 2-3:W 4");
    event_pair(&event);
    int seed = event.boards[2].entrants[0] + 1;
    event_free(&event);
    return seed;
}

/* Seeds 4 and 5 have had their byes. Seed 3 is the lowest of the rest, with a point by forfeit. */
Test(strict_edition, a_win_by_forfeit_rules_out_the_bye) {
    cr_assert_eq(bye_after_a_forfeit(EDITION_FIRST), 3);
    cr_assert_leq(bye_after_a_forfeit(EDITION_STRICT), 2);
}

Test(strict_edition, a_swiss_that_ends_early_caps_the_dummy_by_the_rounds_played) {
    for (TournamentEdition edition = EDITION_FIRST; edition <= EDITION_STRICT; edition++) {
        Event event = event_under(edition, FORMAT_SWISS, 3, 3, 1);
        event_record(&event, "1-2:W 3");
        event.tournament.has_ended = true;
        Standings standings = event_standings(&event);
        cr_assert_eq(event_row(&standings, 3)->buchholz, edition == EDITION_STRICT ? 0.5 : 1);
        standings_free(&standings);
        event_free(&event);
    }
}

/* The seed of the only winner, or 0. It frees the event. */
static int champion(Event *event) {
    event->tournament.has_ended = true;
    Standings standings = event_standings(event);
    int seed =
        standing_is_a_winner(&event->tournament, standings.rows) ? standings.rows->entrant + 1 : 0;
    standings_free(&standings);
    event_free(event);
    return seed;
}

Test(strict_edition, a_knockout_that_nobody_attends_has_no_champion) {
    for (TournamentEdition edition = EDITION_FIRST; edition <= EDITION_STRICT; edition++) {
        Event event = event_under(edition, FORMAT_KNOCKOUT, 2, 0, 1);
        event_pair(&event);
        event_play(&event, "0", &(Random){0});
        cr_assert_eq(champion(&event), edition == EDITION_STRICT ? 0 : 1);
    }
}

Test(strict_edition, a_leader_who_has_left_does_not_go_through) {
    for (TournamentEdition edition = EDITION_FIRST; edition <= EDITION_STRICT; edition++) {
        Event event = event_under(edition, FORMAT_KNOCKOUT, 2, 0, 3);
        event_record(&event, "1-2:WW-");
        event.boards->withdrawn[0] = event.withdrawn[0] = true;
        cr_assert_eq(champion(&event), edition == EDITION_STRICT ? 2 : 1);
    }
}

Test(strict_edition, an_empty_line_is_a_bye_for_the_next_opponent) {
    Event event = event_under(EDITION_STRICT, FORMAT_KNOCKOUT, 4, 0, 1);
    event_record(&event, "1-4:000 2-3:L");
    event_expect_round(&event, "3");
    cr_assert_eq(champion(&event), 3);
}
