/* Servers whose machines agree on the date also agree on the site's. */
#include "tests/cluster/site.h"

PROCESS_TEST(shared_dates, one_that_starts_after_a_jump_takes_the_others_along) {
    Server *first = server_start_shifted((ServerOptions){.db = postgres_new_site()});
    Client ada = sign_up(first, "ada");
    long before_ms = reply_time_ms(match_create(ada, ULTIMATE), "created_at");
    time_shift(DAY_S, 0);
    server_await_log(first, "the date has jumped");
    cr_assert_lt(reply_time_ms(match_create(ada, ULTIMATE), "created_at"),
                 before_ms + 1000L * HOUR_S);
    sign_up(server_start(first->options), "bob");
    cr_assert_geq(reply_time_ms(match_create(ada, ULTIMATE), "created_at"),
                  before_ms + 1000L * DAY_S);
}
