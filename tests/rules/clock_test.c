/* The arithmetic of a game clock. */
#include <criterion/criterion.h>

#include "rules/clock.h"

static Clock started_at_1000(ClockControl control) {
    Clock clock = clock_new(control);
    clock.started_ms = 1000;
    return clock;
}

Test(clock, a_budget_or_an_allowance_makes_it_timed) {
    cr_assert(clock_is_timed(&(ClockControl){.initial_ms = 100}));
    cr_assert(clock_is_timed(&(ClockControl){.per_move_ms = 100}));
    cr_assert_not(clock_is_timed(&(ClockControl){0}));
}

Test(clock, runs_down_to_zero_and_no_further) {
    Clock clock = started_at_1000((ClockControl){.initial_ms = 500});
    cr_assert_eq(clock_running_left_ms(&clock, SIDE_X, 1000), 500);
    cr_assert_eq(clock_running_left_ms(&clock, SIDE_X, 1499), 1);
    cr_assert_eq(clock_running_left_ms(&clock, SIDE_X, 1500), 0);
    cr_assert_eq(clock_running_left_ms(&clock, SIDE_X, INT64_MAX), 0);
}

Test(clock, charging_twice_counts_no_time_twice) {
    Clock clock = started_at_1000((ClockControl){.initial_ms = 500, .increment_ms = 50});
    clock_charge(&clock, SIDE_O, 1100);
    clock_charge(&clock, SIDE_O, 1150);
    cr_assert_eq(clock.left_ms[SIDE_O], 350);
    cr_assert_eq(clock.left_ms[SIDE_X], 500);
}

Test(clock, an_increment_is_added_after_each_move_and_may_pass_the_budget) {
    Clock clock = started_at_1000((ClockControl){.initial_ms = 500, .increment_ms = 50});
    cr_assert_eq(clock_press(&clock, SIDE_X, 1200), 350);
    cr_assert_eq(clock_press(&clock, SIDE_O, 1210), 540);
    cr_assert_eq(clock_press(&clock, SIDE_X, 1310), 300);
}

Test(clock, an_allowance_is_not_saved_up) {
    Clock clock = started_at_1000((ClockControl){.per_move_ms = 500});
    cr_assert_eq(clock_press(&clock, SIDE_X, 1200), 300);
    cr_assert_eq(clock.left_ms[SIDE_X], 500);
}

Test(clock, a_move_sent_ahead_costs_nothing_and_gains_nothing) {
    Clock clock = started_at_1000((ClockControl){.initial_ms = 500});
    cr_assert_eq(clock_press(&clock, SIDE_X, 900), 500);
}
