#include "server/base/fair_queue.h"

#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

#include "common/memory.h"

typedef struct FairLine {
    UT_hash_handle hh;
    struct FairLine *prev, *next;
    uint64_t owner;
    TaskQueue tasks; /* never empty */
} FairLine;

static FairLine *find_line(const FairQueue *queue, uint64_t owner) {
    FairLine *line;
    HASH_FIND(hh, queue->by_owner, &owner, sizeof owner, line);
    return line;
}

void fair_queue_push(FairQueue *queue, Task *task, uint64_t owner) {
    FairLine *line = find_line(queue, owner);
    if (!line) {
        line = memory_resize(NULL, sizeof *line);
        *line = (FairLine){.owner = owner};
        HASH_ADD(hh, queue->by_owner, owner, sizeof owner, line);
        CDL_APPEND(queue->next_up, line);
    }
    task_queue_push(&line->tasks, task);
    queue->count++;
}

Task *fair_queue_pop(FairQueue *queue) {
    FairLine *line = queue->next_up;
    if (!line)
        return NULL;
    Task *task = task_queue_pop(&line->tasks);
    queue->count--;
    queue->next_up = line->next;
    if (!line->tasks.first) {
        CDL_DELETE(queue->next_up, line);
        HASH_DEL(queue->by_owner, line);
        free(line);
    }
    return task;
}

bool fair_queue_has_room(const FairQueue *queue, uint64_t owner, size_t limit) {
    return queue->count < limit || (queue->count - limit < limit && !find_line(queue, owner));
}

size_t fair_queue_owner_count(const FairQueue *queue) {
    return HASH_COUNT(queue->by_owner);
}
