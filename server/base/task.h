/* A piece of work handed from one thread to another. It is a member of the thing that it works
 * on, so handing it over allocates nothing and cannot fail. */
#ifndef MORPION_SERVER_BASE_TASK_H
#define MORPION_SERVER_BASE_TASK_H

#include <stddef.h>

#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

typedef struct Task Task;
struct Task {
    Task *next; /* the queue's own; a task is in one queue at a time */
    void (*run)(Task *task);
};

/* First in, first out. Not locked; all zeroes is empty. */
typedef struct {
    Task *first, *last;
    size_t count;
} TaskQueue;

static inline void task_queue_push(TaskQueue *queue, Task *task) {
    task->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = task;
    queue->last = task;
    queue->count++;
}

static inline Task *task_queue_pop(TaskQueue *queue) {
    Task *task = queue->first;
    if (task) {
        queue->first = task->next;
        queue->count--;
    }
    return task;
}

#endif
