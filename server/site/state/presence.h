/* When each player, or each match, last had a request, and whether one is waiting now. It takes
 * no lock and fixed memory: keys that are 65,536 apart share a place, and so count as one. */
#ifndef MORPION_SERVER_SITE_STATE_PRESENCE_H
#define MORPION_SERVER_SITE_STATE_PRESENCE_H

#include <stdatomic.h>
#include <stdint.h>

enum { PRESENCE_PLACES = 1 << 16 };

typedef struct {
    _Atomic int64_t seen_ms[PRESENCE_PLACES]; /* on the play clock */
    atomic_int waiting[PRESENCE_PLACES];
} Presence;

/* The latest time wins, because a request that has waited reports its arrival late. */
static inline void presence_note(Presence *presence, int64_t key, int64_t now_ms) {
    _Atomic int64_t *seen_ms = &presence->seen_ms[key % PRESENCE_PLACES];
    int64_t known_ms = *seen_ms;
    while (known_ms < now_ms && !atomic_compare_exchange_weak(seen_ms, &known_ms, now_ms))
        continue;
}

static inline void presence_enter(Presence *presence, int64_t key, int64_t now_ms) {
    presence_note(presence, key, now_ms);
    presence->waiting[key % PRESENCE_PLACES]++;
}

static inline void presence_leave(Presence *presence, int64_t key, int64_t now_ms) {
    presence_note(presence, key, now_ms);
    presence->waiting[key % PRESENCE_PLACES]--;
}

/* 0 if it was not seen since the server started. */
static inline int64_t presence_seen_ms(Presence *presence, int64_t key, int64_t now_ms) {
    return presence->waiting[key % PRESENCE_PLACES] > 0 ? now_ms
                                                        : presence->seen_ms[key % PRESENCE_PLACES];
}

#endif
