#include "server/site/state/calendar.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/now.h"
#include "server/base/log.h"

enum {
    SMALL_STEP_MS = 2000, /* as NTP takes, and which is followed at once */
    HOLD_MINUTES = 5,
    HOLD_MS = HOLD_MINUTES * 60 * 1000,
    LONGEST_LIKELY_GAP_MS = 7 * 24 * 3600 * 1000,
};

typedef struct {
    int64_t date_at, steady_ms, boot_ms;
} Clocks;

static Clocks read_clocks(void) {
    Clocks clocks = {now_wall_ms()};
    clocks.steady_ms = now_steady_ms();
    clocks.boot_ms = now_since_boot_ms();
    return clocks;
}

static bool agree(int64_t offset_ms, int64_t other_ms) {
    return llabs(offset_ms - other_ms) <= SMALL_STEP_MS;
}

static void follow(Calendar *calendar, Clocks clocks) {
    calendar->offset_ms = clocks.date_at - clocks.steady_ms;
    calendar->boot_offset_ms = clocks.date_at - clocks.boot_ms;
    calendar->has_jumped = false;
}

static void compare_with_stored(Calendar *calendar, Clocks clocks) {
    int64_t gap_ms = clocks.date_at - calendar->stored_at;
    follow(calendar, clocks);
    calendar->since_ms = clocks.steady_ms;
    calendar->is_doubted =
        calendar->stored_at && (gap_ms < -HOLD_MS || gap_ms > LONGEST_LIKELY_GAP_MS);
    if (calendar->is_doubted)
        log_line("the date is %+" PRId64 " s from the last that this site has seen; nothing "
                 "expires, starts or closes by it for %d minutes",
                 gap_ms / 1000, HOLD_MINUTES);
}

void calendar_init(Calendar *calendar, int64_t stored_at) {
    calendar->stored_at = stored_at;
    compare_with_stored(calendar, read_clocks());
}

int64_t calendar_now_at(const Calendar *calendar) {
    int64_t date_at = now_wall_ms(), expected_at = now_steady_ms() + calendar->offset_ms;
    return agree(date_at, expected_at) ? date_at : expected_at;
}

static void watch_jump(Calendar *calendar, Clocks clocks) {
    int64_t offset_ms = clocks.date_at - clocks.steady_ms;
    if (!calendar->has_jumped || !agree(offset_ms, calendar->jump_offset_ms)) {
        calendar->has_jumped = true;
        calendar->jump_offset_ms = offset_ms;
        calendar->since_ms = clocks.steady_ms;
        log_line("the date has jumped by %+" PRId64 " s; the site follows if that holds for %d "
                 "minutes",
                 (offset_ms - calendar->offset_ms) / 1000, HOLD_MINUTES);
    } else if (clocks.steady_ms - calendar->since_ms >= HOLD_MS) {
        follow(calendar, clocks);
        log_line("the new date has held, and the site now follows it");
    }
}

int64_t calendar_tend(Calendar *calendar) {
    Clocks clocks = read_clocks();
    /* After the machine has slept, the date agrees only with the time since its boot. */
    if (agree(clocks.date_at - clocks.steady_ms, calendar->offset_ms) ||
        agree(clocks.date_at - clocks.boot_ms, calendar->boot_offset_ms)) {
        follow(calendar, clocks);
        calendar->is_doubted &= clocks.steady_ms - calendar->since_ms < HOLD_MS;
    } else if (calendar->is_doubted) {
        compare_with_stored(calendar, clocks); /* this jump may well be the correction */
    } else {
        watch_jump(calendar, clocks);
    }
    return clocks.steady_ms + calendar->offset_ms;
}

void calendar_keep_up(Calendar *calendar, int64_t their_at, int64_t stored_at) {
    if (!agree(now_wall_ms(), their_at))
        return;
    log_line("another server has taken up the new date, and this one now follows it");
    calendar_init(calendar, stored_at);
}

int64_t calendar_sure_at(const Calendar *calendar, int64_t now_at) {
    return calendar->is_doubted ? MIN(now_at, calendar->stored_at) : now_at;
}
