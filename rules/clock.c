#include "rules/clock.h"

Clock clock_new(ClockControl control) {
    int64_t budget_ms = clock_budget_ms(&control) + control.first_move_extra_ms;
    return (Clock){.control = control, .left_ms = {budget_ms, budget_ms}};
}

int64_t clock_running_left_ms(const Clock *clock, Side side, int64_t now_ms) {
    /* A move can arrive before its turn has begun: it was sent ahead, and costs nothing. */
    int64_t used_ms = now_ms > clock->started_ms ? now_ms - clock->started_ms : 0;
    return clock->left_ms[side] > used_ms ? clock->left_ms[side] - used_ms : 0;
}

void clock_charge(Clock *clock, Side side, int64_t now_ms) {
    clock->left_ms[side] = clock_running_left_ms(clock, side, now_ms);
    clock->started_ms = now_ms;
}

int64_t clock_press(Clock *clock, Side side, int64_t now_ms) {
    clock_charge(clock, side, now_ms);
    int64_t kept_ms = clock->left_ms[side] + clock->control.increment_ms;
    clock->left_ms[side] = clock->control.per_move_ms ? clock->control.per_move_ms : kept_ms;
    return kept_ms;
}

int64_t clock_press_first(Clock *clock, Side side, int64_t now_ms) {
    clock_charge(clock, side, now_ms);
    if (clock->left_ms[side] > clock_budget_ms(&clock->control))
        clock->left_ms[side] = clock_budget_ms(&clock->control);
    return clock_press(clock, side, now_ms);
}
