#include "server/http/timers.h"

#include <limits.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/now.h"

enum { FIRED_AT_ONCE = 64 };

static void put(Timers *timers, HttpTimer *timer, size_t place) {
    timers->heap[place] = timer;
    timer->place = place;
}

/* Moves the hole at `place` up or down to where the timer belongs, and fills it. */
static void settle(Timers *timers, HttpTimer *timer, size_t place) {
    HttpTimer **heap = timers->heap;
    for (; place > 1 && timer->due_ms < heap[place / 2]->due_ms; place /= 2)
        put(timers, heap[place / 2], place);
    for (size_t child = place * 2; child <= timers->count; child = place * 2) {
        if (child < timers->count && heap[child + 1]->due_ms < heap[child]->due_ms)
            child++;
        if (timer->due_ms <= heap[child]->due_ms)
            break;
        put(timers, heap[child], place);
        place = child;
    }
    put(timers, timer, place);
}

void timers_add(Timers *timers, HttpTimer *timer, int64_t due_ms) {
    if (timers->count + 1 >= timers->capacity) {
        timers->capacity = timers->capacity * 2 + 16;
        timers->heap = memory_resize(timers->heap, timers->capacity * sizeof(HttpTimer *));
    }
    timer->due_ms = due_ms;
    settle(timers, timer, timer->place ? timer->place : ++timers->count);
}

void timers_remove(Timers *timers, HttpTimer *timer) {
    if (!timer->place)
        return;
    HttpTimer *last = timers->heap[timers->count--];
    if (last != timer)
        settle(timers, last, timer->place);
    timer->place = 0;
}

int timers_fire(Timers *timers) {
    if (!timers->count)
        return -1;
    int64_t now_ms = now_steady_ms();
    /* Counted, so that a crowd of timers cannot starve the sockets. */
    for (int left = FIRED_AT_ONCE; timers->count; left--) {
        HttpTimer *timer = timers->heap[1];
        int64_t wait_ms = timer->due_ms - now_ms;
        if (wait_ms > 0)
            return wait_ms < INT_MAX ? (int)wait_ms : INT_MAX;
        if (!left)
            return 0;
        timers_remove(timers, timer);
        timer->fire(timer);
    }
    return -1;
}

void timers_free(Timers *timers) {
    free(timers->heap);
}
