/* A game clock as a value. Times are milliseconds on any steady scale that the caller chooses. */
#ifndef MORPION_RULES_CLOCK_H
#define MORPION_RULES_CLOCK_H

#include "rules/game.h"

/* Either a budget with an increment, or an allowance for each move. All zeroes is untimed. */
typedef struct {
    int64_t initial_ms, increment_ms, per_move_ms;
    int64_t first_move_extra_ms; /* for each side's first move alone, which uses it up first */
} ClockControl;

typedef struct {
    ClockControl control;
    int64_t left_ms[2]; /* by side, as of started_ms */
    int64_t started_ms; /* when the present turn began */
} Clock;

static inline bool clock_is_timed(const ClockControl *control) {
    return control->initial_ms > 0 || control->per_move_ms > 0;
}

/* What each side begins with, apart from the extra. */
static inline int64_t clock_budget_ms(const ClockControl *control) {
    return control->per_move_ms ? control->per_move_ms : control->initial_ms;
}

Clock clock_new(ClockControl control);

/* What `side` has left at `now_ms`, if it is the side whose turn it is. Never negative. */
int64_t clock_running_left_ms(const Clock *clock, Side side, int64_t now_ms);

/* Charges `side` for its turn so far. */
void clock_charge(Clock *clock, Side side, int64_t now_ms);

/* Ends `side`'s turn. Returns what it kept: with its increment, or what it did not use of a
 * move's allowance. */
int64_t clock_press(Clock *clock, Side side, int64_t now_ms);

/* The same for a side's first move, after which no extra is left. */
int64_t clock_press_first(Clock *clock, Side side, int64_t now_ms);

#endif
