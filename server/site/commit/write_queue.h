/* What waits for the writer. Play has a lane of its own, and within a lane owners take turns. */
#ifndef MORPION_SERVER_SITE_COMMIT_WRITE_QUEUE_H
#define MORPION_SERVER_SITE_COMMIT_WRITE_QUEUE_H

#include "server/base/fair_queue.h"
#include "server/site/commit/txn.h"

typedef enum { LANE_PLAY, LANE_OTHER, WRITE_LANES } WriteLane;

typedef struct Write Write;
struct Write {
    /* Both run on the writer's thread. `decide` runs afresh if it is postponed, or if another's
     * damage spoils its transaction. `done` comes after the commit, even for a refusal, which may
     * rest on another's change. If the commit failed, `problem` says so. */
    void (*decide)(Write *write, Txn *txn);
    void (*done)(Write *write);
    Problem *problem;
    WriteLane lane;
    uint64_t owner;
    int64_t awake_ms;   /* of its arrival */
    bool is_own;        /* the server's, which is bounded elsewhere and never refused */
    bool may_be_stored; /* for `done`: it was not refused, and its commit did not surely fail */

    Task link;
    Arrival arrival;
};

static inline bool write_is_a_players(const Write *write) {
    return write->lane == LANE_PLAY && !write->is_own;
}

typedef struct {
    Arrivals *arrivals;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    FairQueue lanes[WRITE_LANES];
    atomic_int queued_play; /* without the server's own */
    int64_t flag_ms;        /* the earliest that the writer has been told of since it last woke */
    bool closed;
} WriteQueue;

void write_queue_init(WriteQueue *queue, Arrivals *arrivals);
void write_queue_destroy(WriteQueue *queue);

/* False if the lane is full. */
bool write_queue_push(WriteQueue *queue, Write *write);
/* NULL if the lane is empty. */
Write *write_queue_pop(WriteQueue *queue, WriteLane lane);

/* Another server has stored a timer. */
void write_queue_expect_flag(WriteQueue *queue, int64_t flag_ms);
void write_queue_close(WriteQueue *queue);
/* Waits for a write, or until `idle_ms` gives 0 or less. False once it is closed and empty. */
bool write_queue_wait(WriteQueue *queue, int64_t (*idle_ms)(void *context, int64_t flag_ms),
                      void *context);

#endif
