/* A queue in which owners take turns, so that a task waits behind one task of each other owner at
 * most. Each owner's tasks stay in order. Not locked; all zeroes is empty. */
#ifndef MORPION_SERVER_BASE_FAIR_QUEUE_H
#define MORPION_SERVER_BASE_FAIR_QUEUE_H

#include <stdbool.h>
#include <stdint.h>

#include "server/base/task.h"

typedef struct {
    struct FairLine *by_owner, *next_up;
    size_t count;
} FairQueue;

void fair_queue_push(FairQueue *queue, Task *task, uint64_t owner);
/* NULL if it is empty. */
Task *fair_queue_pop(FairQueue *queue);

/* Past `limit` tasks there is room only for owners who have none, and past twice that for nobody.
 * So whoever fills a queue shuts out only themselves. */
bool fair_queue_has_room(const FairQueue *queue, uint64_t owner, size_t limit);
size_t fair_queue_owner_count(const FairQueue *queue);

#endif
