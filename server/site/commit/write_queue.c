#include "server/site/commit/write_queue.h"

#include <sys/param.h>

#include "server/base/thread.h"

enum { MAX_QUEUED = 8192 };

void write_queue_init(WriteQueue *queue, Arrivals *arrivals) {
    *queue = (WriteQueue){arrivals, PTHREAD_MUTEX_INITIALIZER, .flag_ms = INT64_MAX};
    thread_condition_init(&queue->changed);
}

void write_queue_destroy(WriteQueue *queue) {
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
}

static bool is_empty(const WriteQueue *queue) {
    return !queue->lanes[LANE_PLAY].count && !queue->lanes[LANE_OTHER].count;
}

bool write_queue_push(WriteQueue *queue, Write *write) {
    FairQueue *lane = &queue->lanes[write->lane];
    pthread_mutex_lock(&queue->lock);
    bool was_empty = is_empty(queue);
    bool is_taken = write->is_own || fair_queue_has_room(lane, write->owner, MAX_QUEUED);
    if (is_taken && write->lane == LANE_PLAY)
        arrivals_enter(queue->arrivals, &write->arrival, write->awake_ms);
    if (is_taken && write_is_a_players(write))
        queue->queued_play++;
    if (is_taken)
        fair_queue_push(lane, &write->link, write->owner);
    pthread_mutex_unlock(&queue->lock);
    if (was_empty)
        pthread_cond_signal(&queue->changed);
    return is_taken;
}

Write *write_queue_pop(WriteQueue *queue, WriteLane lane) {
    pthread_mutex_lock(&queue->lock);
    Task *task = fair_queue_pop(&queue->lanes[lane]);
    Write *write = task ? CONTAINER_OF(task, Write, link) : NULL;
    if (write && write_is_a_players(write))
        queue->queued_play--;
    if (write)
        arrivals_leave(queue->arrivals, &write->arrival);
    pthread_mutex_unlock(&queue->lock);
    return write;
}

void write_queue_expect_flag(WriteQueue *queue, int64_t flag_ms) {
    pthread_mutex_lock(&queue->lock);
    if (flag_ms < queue->flag_ms)
        pthread_cond_signal(&queue->changed);
    queue->flag_ms = MIN(queue->flag_ms, flag_ms);
    pthread_mutex_unlock(&queue->lock);
}

void write_queue_close(WriteQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

bool write_queue_wait(WriteQueue *queue, int64_t (*idle_ms)(void *context, int64_t flag_ms),
                      void *context) {
    pthread_mutex_lock(&queue->lock);
    for (int64_t wait_ms;
         is_empty(queue) && !queue->closed && (wait_ms = idle_ms(context, queue->flag_ms)) > 0;)
        thread_condition_wait(&queue->changed, &queue->lock, wait_ms);
    queue->flag_ms = INT64_MAX;
    bool is_open = !queue->closed || !is_empty(queue);
    pthread_mutex_unlock(&queue->lock);
    return is_open;
}
