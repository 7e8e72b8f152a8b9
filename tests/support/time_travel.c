#include "tests/support/time_travel.h"

#include "tests/support/files.h"
#include "tests/support/http.h"
#include "tests/support/preload/time_shift.h"
#include "tests/support/raw.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDING_MS = 2 };

static TimeShift *shift;

static void map_shift(const char *path) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    require(file >= 0 && ftruncate(file, sizeof *shift) == 0, "cannot create %s", path);
    shift = mmap(NULL, sizeof *shift, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    require(shift != MAP_FAILED, "cannot map %s", path);
}

Server *server_start_in_shifted_time(void) {
    const char *path = scratch_path("time-shift");
    map_shift(path);
    const char *asan_options = getenv("ASAN_OPTIONS");
    /* With one loop, any request wakes the loop of every waiter. */
    return server_start((ServerOptions){
        .flags = {"--threads", "1"},
        .environment = {"LD_PRELOAD=" TIME_SHIFT_LIBRARY, text(TIME_SHIFT_VARIABLE "=%s", path),
                        text("ASAN_OPTIONS=verify_asan_link_order=0:%s",
                             asan_options ? asan_options : "")},
    });
}

void time_shift(long date_s, long steady_s) {
    require(shift, "no server was started in shifted time");
    /* A delayed acknowledgement would look like a reader that has stopped for all that time. */
    requests_acknowledge();
    shift->steady_s += steady_s;
    shift->date_s += date_s;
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
