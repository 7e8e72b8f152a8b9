#include "server/site/calls/gate.h"

#include "server/site/calls/answer.h"

void gate_enter(Gate *gate, Call *call, Step then) {
    uint64_t owner = call_owner(call);
    call->then = then;
    pthread_mutex_lock(&gate->lock);
    bool is_free = !gate->is_taken;
    bool waits = !is_free && fair_queue_has_room(&gate->waiting, owner, gate->max_waiting);
    if (waits)
        fair_queue_push(&gate->waiting, &call->homeward, owner);
    gate->is_taken = true;
    pthread_mutex_unlock(&gate->lock);
    if (is_free) {
        then(call);
    } else if (!waits) {
        problem_set(&call->problem, PROBLEM_OVERLOADED,
                    "Too many such requests are waiting, so nothing was done. Try again shortly.");
        answer_problem(call);
    }
}

void gate_leave(Gate *gate) {
    pthread_mutex_lock(&gate->lock);
    Task *next = fair_queue_pop(&gate->waiting);
    gate->is_taken = next != NULL;
    pthread_mutex_unlock(&gate->lock);
    if (next)
        http_loop_post(CONTAINER_OF(next, Call, homeward)->loop, next);
}
