/* The end of a stream of any length, in a ring. */
#ifndef MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_TAIL_H
#define MORPION_SERVER_PROGRAMS_SANDBOX_KEEPER_TAIL_H

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "server/programs/sandbox/sandbox.h"

/* All zeroes is empty. */
typedef struct {
    char ring[SANDBOX_LOG_SIZE];
    uint64_t total; /* of all that was ever read */
} Tail;

/* Reads once, and returns what `read` does. */
static inline ssize_t tail_read(Tail *tail, int descriptor) {
    size_t at = tail->total % sizeof tail->ring;
    ssize_t size = read(descriptor, tail->ring + at, sizeof tail->ring - at);
    tail->total += (uint64_t)MAX(size, 0);
    return size;
}

/* Copies the last bytes, up to `room` of them, and returns how many. */
static inline size_t tail_copy(const Tail *tail, char *to, size_t room) {
    size_t size = MIN(MIN(room, sizeof tail->ring), tail->total);
    size_t from = (tail->total - size) % sizeof tail->ring;
    size_t before_turn = MIN(size, sizeof tail->ring - from);
    memcpy(mempcpy(to, tail->ring + from, before_turn), tail->ring, size - before_turn);
    return size;
}

#endif
