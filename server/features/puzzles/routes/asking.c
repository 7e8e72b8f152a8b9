/* Asking for the day's puzzle, or the next of a run. The request looks at the store, places any
 * orders, and looks again until it has a puzzle. */
#include "server/features/puzzles/choosing.h"
#include "server/features/puzzles/openapi.h"
#include "server/features/puzzles/view.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/calls/patience.h"

enum { WAIT_WITH_STAND_IN_MS = 2000, WAIT_WITH_NOTHING_MS = 20000 };

typedef struct {
    void (*choose)(Call *call, Reading *reading);
    int day; /* on which it arrived */
    Choice choice;
    Patience patience;
} Asking;

static void look(Call *call);

static void answer_with_choice(Call *call) {
    const Choice *choice = &CALL_STATE(call, Asking)->choice;
    if (choice->chosen == CHOSEN_NOTHING) {
        if (!call->problem.code)
            problem_set(&call->problem, PROBLEM_OVERLOADED,
                        "The puzzle is still being made. Try again shortly.");
        answer_problem(call);
        return;
    }
    /* That another could not be ordered, as on a full disk, is no reason to withhold this one. */
    call->problem = (Problem){0};
    puzzle_emit(&call->out, &choice->puzzle);
    answer_json(call);
}

static void answer_or_wait(Call *call) {
    Asking *asking = CALL_STATE(call, Asking);
    Chosen chosen = asking->choice.chosen;
    int64_t longest_ms = chosen == CHOSEN_STAND_IN ? WAIT_WITH_STAND_IN_MS : WAIT_WITH_NOTHING_MS;
    bool waits = chosen != CHOSEN_RIGHT && (call->place || limits_take_place(call)) &&
                 patience_wait(&asking->patience, call, longest_ms, look);
    if (!waits)
        answer_with_choice(call);
}

static void write_orders(Call *call, Txn *txn) {
    const Choice *choice = &CALL_STATE(call, Asking)->choice;
    for (int i = 0; i < choice->order_count; i++)
        making_order(txn, choice->orders[i]);
}

static void order_if_needed(Call *call) {
    if (CALL_STATE(call, Asking)->choice.order_count)
        call_write(call, write_orders, answer_or_wait);
    else
        answer_or_wait(call);
}

static void look(Call *call) {
    call_read(call, CALL_STATE(call, Asking)->choose, order_if_needed);
}

static void ask(Call *call, void (*choose)(Call *, Reading *)) {
    Asking *asking = CALL_NEW_STATE(call, Asking, NULL);
    asking->choose = choose;
    asking->day = (int)(calendar_now_at(&call->site->calendar) / DAY_MS);
    call->on_problem = answer_with_choice;
    look(call);
}

static void read_daily(Call *call, Reading *reading) {
    Asking *asking = CALL_STATE(call, Asking);
    choose_daily(reading->store, field_game(call->query, "game"), asking->day, &asking->choice);
}

void puzzles_get_daily(Call *call) {
    ask(call, read_daily);
}

static void read_next(Call *call, Reading *reading) {
    choose_next(reading->store, field_game(call->query, "game"),
                (int)field_integer(call->query, "plies", DEFAULT_PUZZLE_PLIES),
                field_text_or_empty(call->query, "after"), &CALL_STATE(call, Asking)->choice);
}

void puzzles_get_next(Call *call) {
    ask(call, read_next);
}
