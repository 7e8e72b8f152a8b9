/* How far the threads that read sockets are behind. Each writes its own place; any thread reads. */
#ifndef MORPION_SERVER_BASE_LAG_H
#define MORPION_SERVER_BASE_LAG_H

#include <stdatomic.h>

#include "common/now.h"

enum { LAG_MAX_READERS = 64 };

typedef struct {
    /* On the raw clock: whatever came before has been read. 0 while a thread waits for input. */
    _Atomic int64_t heard_ms[LAG_MAX_READERS];
} Lag;

/* For how long a request may have lain unread. */
static inline int64_t lag_longest_ms(const Lag *lag) {
    int64_t now_ms = now_raw_ms(), oldest_ms = now_ms;
    for (int i = 0; i < LAG_MAX_READERS; i++) {
        int64_t heard_ms = lag->heard_ms[i];
        oldest_ms = heard_ms && heard_ms < oldest_ms ? heard_ms : oldest_ms;
    }
    return now_ms - oldest_ms;
}

#endif
