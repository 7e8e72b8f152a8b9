#include "server/site/commit/follower.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/site/commit/journal_apply.h"

struct Follower {
    Site *site;
    Store *store;
    WriteQueue *queue;
    JournalListener *listener;
    pthread_t thread, listener_thread;
    int stop;
    atomic_bool stopping;

    pthread_mutex_t publishing;
    _Atomic int64_t number; /* of the last entry that has reached the caches; set under that lock */
    bool has_missed;        /* likewise */

    pthread_mutex_t lock;
    pthread_cond_t changed;
    TaskQueue waiting;
    bool nudged;
};

typedef struct {
    Follower *follower;
    Txn txn;
    bool is_locked;
    int64_t heard_ms; /* when the store's time was heard, since applying entries takes more */
    int64_t reached;
} Pass;

/* Only once the entries are here, so that nobody holds it while waiting for the store's lock. */
static void lock_publishing(Pass *pass) {
    if (pass->is_locked)
        return;
    pass->heard_ms = play_clock_awake_ms(pass->follower->site->clock);
    pthread_mutex_lock(&pass->follower->publishing);
    pass->is_locked = true;
    pass->reached = pass->follower->number;
}

static void apply_entry(void *context, int64_t number, const char *entry) {
    Pass *pass = context;
    lock_publishing(pass);
    if (number != pass->reached + 1)
        return;
    journal_apply(&pass->txn, entry);
    pass->reached = number;
}

static void start_afresh(Pass *pass, int64_t number) {
    if (pass->follower->number != JOURNAL_UNREAD)
        log_line("this server fell too far behind the others; its caches and streams start afresh");
    txn_finish(&pass->txn, false);
    cache_remove_if(pass->txn.site->identities, NULL, NULL);
    cache_remove_if(pass->txn.site->matches, NULL, NULL);
    hub_publish_loss(pass->txn.site->hub);
    pass->follower->has_missed = true;
    pass->reached = number;
}

int64_t follower_read(Follower *follower, Store *store, JournalHead *head) {
    int64_t seen = follower->number;
    Pass pass = {follower, {follower->site, store, .problem = &(Problem){0}}};
    store_read_journal(store, seen, head, apply_entry, &pass);
    if (!pass.is_locked && (store_failed(store) || head->number == seen))
        return play_clock_awake_ms(follower->site->clock);
    lock_publishing(&pass);
    bool is_read = !store_failed(store);
    if (is_read && (pass.reached < head->number || head->number < seen))
        start_afresh(&pass, head->number);
    txn_finish(&pass.txn, is_read);
    if (is_read)
        follower->number = pass.reached;
    pthread_mutex_unlock(&follower->publishing);
    return pass.heard_ms;
}

bool follower_hold(Follower *follower) {
    pthread_mutex_lock(&follower->publishing);
    bool has_missed = follower->has_missed;
    follower->has_missed = false;
    return has_missed;
}

void follower_release(Follower *follower, int64_t number) {
    if (number)
        follower->number = number;
    pthread_mutex_unlock(&follower->publishing);
}

static TaskQueue await_reason(Follower *follower) {
    pthread_mutex_lock(&follower->lock);
    while (!follower->waiting.first && !follower->nudged && !follower->stopping)
        pthread_cond_wait(&follower->changed, &follower->lock);
    TaskQueue waiting = follower->waiting;
    follower->waiting = (TaskQueue){0};
    follower->nudged = false;
    pthread_mutex_unlock(&follower->lock);
    return waiting;
}

/* Requests that wait together share one look at the journal. A failure is the writer's to log. */
static void *follow(void *argument) {
    Follower *follower = argument;
    for (TaskQueue waiting; waiting = await_reason(follower), !follower->stopping;) {
        JournalHead head;
        store_begin(follower->store);
        follower_read(follower, follower->store, &head);
        bool is_read = !store_failed(follower->store);
        if (is_read)
            write_queue_expect_flag(follower->queue, head.agenda.flag_ms);
        for (Task *task; (task = task_queue_pop(&waiting));) {
            CatchUp *catch_up = CONTAINER_OF(task, CatchUp, link);
            if (!is_read)
                problem_set_storage(catch_up->problem);
            catch_up->done(catch_up);
        }
        store_end(follower->store);
    }
    return NULL;
}

/* `catch_up` may be NULL. */
void follower_catch_up(Follower *follower, CatchUp *catch_up) {
    pthread_mutex_lock(&follower->lock);
    if (catch_up)
        task_queue_push(&follower->waiting, &catch_up->link);
    follower->nudged = true;
    pthread_mutex_unlock(&follower->lock);
    pthread_cond_signal(&follower->changed);
}

/* A notice of the writer's own entry may come before that is published, and then needs no look. */
static bool is_news(Follower *follower, int64_t number) {
    if (number <= follower->number)
        return false;
    pthread_mutex_lock(&follower->publishing);
    pthread_mutex_unlock(&follower->publishing);
    return number > follower->number;
}

static void *listen_for_entries(void *argument) {
    Follower *follower = argument;
    while (!follower->stopping)
        if (is_news(follower, journal_listener_wait(follower->listener, follower->stop)))
            follower_catch_up(follower, NULL);
    return NULL;
}

Follower *follower_start(Site *site, const char *database, uint32_t server, WriteQueue *queue,
                         char error[STORE_ERROR_SIZE]) {
    Store *store = store_open(database, STORE_READER, error);
    if (!store)
        return NULL;
    Follower *follower = memory_new(sizeof *follower);
    *follower = (Follower){site,
                           store,
                           queue,
                           journal_listener_new(database, server),
                           .stop = thread_new_event(),
                           .number = JOURNAL_UNREAD};
    pthread_mutex_init(&follower->publishing, NULL);
    pthread_mutex_init(&follower->lock, NULL);
    pthread_cond_init(&follower->changed, NULL);
    thread_start(&follower->thread, "follower", follow, follower);
    thread_start(&follower->listener_thread, "listener", listen_for_entries, follower);
    return follower;
}

void follower_stop(Follower *follower) {
    follower->stopping = true;
    eventfd_write(follower->stop, 1);
    pthread_join(follower->listener_thread, NULL);
    follower_catch_up(follower, NULL);
    pthread_join(follower->thread, NULL);
    close(follower->stop);
    journal_listener_free(follower->listener);
    store_close(follower->store);
    pthread_cond_destroy(&follower->changed);
    pthread_mutex_destroy(&follower->lock);
    pthread_mutex_destroy(&follower->publishing);
    free(follower);
}
