#include "tests/support/time_travel.h"

#include "tests/support/http.h"
#include "tests/support/postgres.h"
#include "tests/support/preload/time_shift.h"
#include "tests/support/raw.h"
#include "tests/support/shim.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDING_MS = 2 };

static TimeShift *shift;
static const Server *traveller;

Server *server_start_shifted(ServerOptions options) {
    shift = shim_attach(&options, TIME_SHIFT_LIBRARY, sizeof *shift);
    Server *server = server_start(options);
    traveller = server;
    return server;
}

Server *server_start_in_shifted_time(void) {
    /* With one loop, any request wakes the loop of every waiter. */
    return server_start_shifted((ServerOptions){.flags = {"--threads", "1"}});
}

void time_shift(long date_s, long steady_s) {
    require(shift, "no server was started in shifted time");
    /* A delayed acknowledgement would look like a reader that has stopped for all that time. */
    requests_acknowledge();
    /* There the play clock is the database's, and runs while a server is connected. */
    WriteLock *lock =
        strstr(traveller->db, "://") && traveller->process ? postgres_lock(traveller->db) : NULL;
    shift->steady_s += steady_s;
    shift->date_s += date_s;
    if (lock)
        postgres_unlock(
            lock, text("UPDATE site SET play_clock_ms = play_clock_ms + %ld", steady_s * 1000));
}

void time_sleep_machine(long seconds) {
    shift->asleep_s += seconds;
    shift->date_s += seconds;
}

void time_pass(const Server *server, long seconds) {
    time_shift(seconds, seconds);
    /* On a new connection, because the idle ones may be timing out. It wakes the writer too. */
    if (server->process)
        raw_request(server, "GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
}

long reply_time_ms(const Reply *reply, const char *path) {
    struct tm parts = {0};
    const char *rest = strptime(reply_text(reply, path), "%Y-%m-%dT%H:%M:%S.", &parts);
    require(rest, "%s is not a time in\n%s", path, reply_describe(reply));
    return timegm(&parts) * 1000 + strtol(rest, NULL, 10);
}

Reply *expect_left_at(Place place, Reply *reply, const char *path, long most_ms, long since_ms) {
    long left_ms = reply_number(reply, path);
    long least_ms = most_ms - (now_ms() - since_ms) - ROUNDING_MS;
    if (left_ms < least_ms || left_ms > most_ms)
        fail_at(place, "%s is %ld, not from %ld to %ld, in\n%s", path, left_ms, least_ms, most_ms,
                reply_describe(reply));
    return reply;
}
