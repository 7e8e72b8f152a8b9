#include "server/site/state/arrivals.h"

void arrivals_init(Arrivals *arrivals) {
    pthread_mutex_init(&arrivals->lock, NULL);
    TAILQ_INIT(&arrivals->list);
}

void arrivals_destroy(Arrivals *arrivals) {
    pthread_mutex_destroy(&arrivals->lock);
}

void arrivals_enter(Arrivals *arrivals, Arrival *arrival, int64_t awake_ms) {
    pthread_mutex_lock(&arrivals->lock);
    arrival->awake_ms = awake_ms;
    arrival->is_listed = true;
    Arrival *earlier = TAILQ_LAST(&arrivals->list, ArrivalList);
    while (earlier && earlier->awake_ms > awake_ms)
        earlier = TAILQ_PREV(earlier, ArrivalList, link);
    if (earlier)
        TAILQ_INSERT_AFTER(&arrivals->list, earlier, arrival, link);
    else
        TAILQ_INSERT_HEAD(&arrivals->list, arrival, link);
    pthread_mutex_unlock(&arrivals->lock);
}

void arrivals_leave(Arrivals *arrivals, Arrival *arrival) {
    if (!arrival->is_listed)
        return;
    pthread_mutex_lock(&arrivals->lock);
    TAILQ_REMOVE(&arrivals->list, arrival, link);
    arrival->is_listed = false;
    pthread_mutex_unlock(&arrivals->lock);
}

int64_t arrivals_settled_ms(Arrivals *arrivals, int64_t awake_ms) {
    /* The sockets first, since a request goes from there to the list. */
    int64_t settled_ms = awake_ms - lag_longest_ms(&arrivals->unread);
    pthread_mutex_lock(&arrivals->lock);
    const Arrival *oldest = TAILQ_FIRST(&arrivals->list);
    if (oldest && oldest->awake_ms < settled_ms)
        settled_ms = oldest->awake_ms;
    pthread_mutex_unlock(&arrivals->lock);
    return settled_ms;
}
