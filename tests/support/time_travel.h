/* A server whose clocks the test moves, so that no test sleeps for long. The machine's own clocks
 * are left alone. One such server a test. */
#ifndef MORPION_TESTS_TIME_TRAVEL_H
#define MORPION_TESTS_TIME_TRAVEL_H

#include "tests/support/reply.h"
#include "tests/support/server.h"

enum { MINUTE_S = 60, HOUR_S = 60 * MINUTE_S, DAY_S = 24 * HOUR_S };

Server *server_start_in_shifted_time(void);
/* The same with any options but an environment. */
Server *server_start_shifted(ServerOptions options);

/* Moves the date and the steady clock apart, and tells the server nothing. */
void time_shift(long date_s, long steady_s);
/* As if the machine had been suspended for so long. */
void time_sleep_machine(long seconds);
/* Moves both on, and wakes the server if it runs, since its sleeps are in real time. */
void time_pass(const Server *server, long seconds);

/* The time at a path, in milliseconds since 1970. */
long reply_time_ms(const Reply *reply, const char *path);

/* Requires a countdown that stood at `most_ms` to have lost only the real time since `since_ms`,
 * a value of now_ms. So it holds however slow the machine is. */
#define expect_left(reply, path, most_ms, since_ms)                                                \
    expect_left_at(HERE, reply, path, most_ms, since_ms)
Reply *expect_left_at(Place place, Reply *reply, const char *path, long most_ms, long since_ms);

#endif
