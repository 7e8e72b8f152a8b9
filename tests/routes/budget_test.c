/* What large answers may hold. */
#include <criterion/criterion.h>

#include "server/site/calls/body.h"

enum { MIB = 1024 * 1024 };

static Body *body_of(size_t size) {
    Buffer buffer = {0};
    buffer_grow(&buffer, size);
    buffer.size = size;
    return body_from_buffer(&buffer);
}

Test(budget, a_body_counts_once_and_what_does_not_fit_is_refused) {
    Budget budget = {4L * MIB};
    Body *first = body_of(2UL * MIB), *second = body_of(2UL * MIB);
    cr_assert(body_reserve(first, &budget, false) && body_reserve(first, &budget, false));
    cr_assert_eq(budget.used, 2 * MIB + 2 * BODY_BLOCK_SIZE);
    cr_assert_not(body_reserve(second, &budget, false));
    cr_assert_eq(budget.used, 2 * MIB + 2 * BODY_BLOCK_SIZE);
    int senders = 2;
    while (body_reserve(first, &budget, false))
        senders++;
    cr_assert_eq(senders, 2 * MIB / BODY_BLOCK_SIZE);
    cr_assert(body_reserve(second, &budget, true), "the answer to a write goes out regardless");
    shared_release(first);
    shared_release(second);
}

Test(budget, one_that_is_larger_than_the_whole_goes_while_it_is_alone) {
    Budget budget = {MIB};
    Body *body = body_of(2UL * MIB);
    cr_assert(body_reserve(body, &budget, false));
    cr_assert_not(body_reserve(body, &budget, false));
    shared_release(body);
}
