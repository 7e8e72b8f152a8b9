/* Who goes first. */
#include <criterion/criterion.h>

#include "server/base/fair_queue.h"

static Task tasks[26];

/* Each letter is a task, and the digit after it its owner. */
static void push_all(FairQueue *queue, const char *pushes) {
    for (; *pushes; pushes += 2)
        fair_queue_push(queue, &tasks[pushes[0] - 'a'], (uint64_t)pushes[1]);
}

static void expect_pops(FairQueue *queue, const char *wanted) {
    for (; *wanted; wanted++)
        cr_assert_eq('a' + (fair_queue_pop(queue) - tasks), *wanted);
}

Test(fair_queue, owners_take_turns_and_each_keeps_their_order) {
    FairQueue queue = {0};
    push_all(&queue, "a1b1c1d1e2f2g3");
    expect_pops(&queue, "ae");
    push_all(&queue, "h4");
    expect_pops(&queue, "gbfhcd");
    cr_assert_null(fair_queue_pop(&queue));
    cr_assert_eq(fair_queue_owner_count(&queue), 0);
}

Test(fair_queue, whoever_fills_it_shuts_out_only_themselves) {
    FairQueue queue = {0};
    push_all(&queue, "a1");
    cr_assert(fair_queue_has_room(&queue, '1', 2));
    push_all(&queue, "b1");
    cr_assert(!fair_queue_has_room(&queue, '1', 2) && fair_queue_has_room(&queue, '2', 2));
    push_all(&queue, "c2d3");
    cr_assert_not(fair_queue_has_room(&queue, '4', 2));
    expect_pops(&queue, "acdb");
}
