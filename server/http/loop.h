/* One thread, and what it waits for: descriptors, posted tasks and timers. */
#ifndef MORPION_SERVER_HTTP_LOOP_H
#define MORPION_SERVER_HTTP_LOOP_H

#include <pthread.h>
#include <stdatomic.h>
#include <sys/queue.h>

#include "server/base/fair_queue.h"
#include "server/http/http.h"
#include "server/http/timers.h"

/* A member of whatever owns a watched descriptor. Events come in batches, so `ready` must not
 * free any watch but its own. */
typedef struct Watch Watch;
struct Watch {
    void (*ready)(Watch *watch);
};

typedef struct {
    pthread_mutex_t lock;
    TaskQueue tasks;
    int event_fd;
    atomic_int ringing_count; /* posters that have yet to write to event_fd */
    Watch watch;
    bool due; /* the loop's own */
} Inbox;

struct HttpLoop {
    const HttpConfig *config;
    pthread_t thread;
    int epoll_fd;
    Inbox inbox;
    FairQueue deferred;
    Timers timers;
    int64_t polled_ms, heard_ms; /* on the raw clock; see lag.h */
    int number;
    LIST_HEAD(, Shard) shards;
    TaskQueue due_shards;
    LIST_HEAD(, Connection) connections;
    TAILQ_HEAD(, Connection) bulky; /* those that wait for their turn to send */
    struct Connection *unswept;     /* the next, while a sweep is under way */
    int trim_count;                 /* of that sweep */
    LIST_HEAD(, Linger) lingers;
    atomic_int connection_count; /* with those still in the inbox */
    atomic_int linger_count;     /* likewise */
    HttpTimer sweep_timer, drain_timer;
    Task stop_task;
    int hold_count;
    bool stopping;
};

/* Returns NULL and sets errno on failure. The configuration must outlive the loop. */
HttpLoop *loop_start(const HttpConfig *config, int number);
/* From outside. No connection may be handed to the loop afterwards. */
void loop_ask_stop(HttpLoop *loop);
void loop_join(HttpLoop *loop);
void loop_free(HttpLoop *loop);

bool loop_watch(HttpLoop *loop, int fd, uint32_t events, Watch *watch);
void loop_unwatch(HttpLoop *loop, int fd);

#endif
