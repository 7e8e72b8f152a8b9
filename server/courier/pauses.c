#include "server/courier/pauses.h"

#include <sys/param.h>

#include "server/base/secrets.h"

enum { FIRST_PAUSE_MS = 1000, MOST_DOUBLINGS = 12, LONGEST_RETRY_AFTER_S = 6 * 3600 };

static int64_t with_jitter(int64_t pause_ms) {
    return pause_ms + secret_draw(NULL, (uint32_t)(pause_ms / 4));
}

int64_t pause_doubled_ms(int64_t doublings) {
    return with_jitter((int64_t)FIRST_PAUSE_MS << doublings);
}

int64_t pause_after_failure_ms(const Parcel *parcel, int64_t failures) {
    int64_t asked_s = MIN(MAX(parcel->retry_after_s, 0), LONGEST_RETRY_AFTER_S);
    int64_t own_ms = (int64_t)FIRST_PAUSE_MS << MIN(failures - 1, MOST_DOUBLINGS);
    return with_jitter(MAX(own_ms, asked_s * 1000));
}
