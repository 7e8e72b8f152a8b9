#include "server/site/state/online.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <uthash.h>

#include "common/hash_table.h"
#include "common/memory.h"
#include "common/now.h"

enum {
    BETWEEN_POLLS_MS = 1000, /* an absence that other servers need not hear of */
    RETELL_MS = 10000,
    HEARSAY_MS = 25000, /* after which a server that has stopped retelling is not believed */
    DOUBT_MS = 120000,  /* by then, a connection that nobody answers on has been closed */
    MOST_NEWS = 1024,
    SWEEP_EVERY_MS = ONLINE_LONGEST_GAP_MS,
};

typedef struct {
    UT_hash_handle hh;
    PlayerKey player;
    int waits;
    int64_t left_ms;       /* from this server */
    int64_t left_play_ms;  /* the same on the play clock, or 0 */
    int64_t began_play_ms; /* their latest wait at this server, on the play clock; or 0 */
    int64_t elsewhere_ms;  /* until when they are, or were, at another */
    int64_t told_ms; /* when the others last heard that they are here; 0 once told otherwise */
    int64_t doubted_until_ms; /* see online_doubt_everybody */
} Visitor;

struct Online {
    PlayClock *clock;
    pthread_mutex_t lock;
    Visitor *visitors;
    int64_t swept_ms;
};

Online *online_new(PlayClock *clock) {
    Online *online = memory_new(sizeof *online);
    *online = (Online){clock, PTHREAD_MUTEX_INITIALIZER};
    return online;
}

void online_free(Online *online) {
    if (!online)
        return;
    HASH_FREE_ALL(online->visitors);
    pthread_mutex_destroy(&online->lock);
    free(online);
}

/* A doubted wait counts only for the time after its doubt has ended. */
static bool is_here(const Visitor *visitor, int64_t since_ms) {
    return (visitor->waits || visitor->left_ms > since_ms) &&
           (!visitor->doubted_until_ms || visitor->doubted_until_ms <= since_ms);
}

static bool is_anywhere(const Visitor *visitor, int64_t since_ms) {
    return is_here(visitor, since_ms) || visitor->elsewhere_ms > since_ms;
}

static void sweep(Online *online, int64_t now_ms) {
    online->swept_ms = now_ms;
    int64_t forgotten_ms = MAX(play_clock_now_ms(online->clock) - ONLINE_MEMORY_MS, 0);
    Visitor *next = online->visitors;
    HASH_CLEAR(hh, online->visitors);
    for (Visitor *visitor; (visitor = next);) {
        next = visitor->hh.next;
        if (visitor->waits || visitor->left_play_ms > forgotten_ms ||
            is_anywhere(visitor, now_ms - ONLINE_LONGEST_GAP_MS))
            HASH_ADD(hh, online->visitors, player, sizeof visitor->player, visitor);
        else
            free(visitor);
    }
}

/* It returns with the lock held. */
static Visitor *lock_visitor(Online *online, PlayerKey player) {
    Visitor *visitor;
    pthread_mutex_lock(&online->lock);
    HASH_FIND(hh, online->visitors, &player, sizeof player, visitor);
    if (visitor)
        return visitor;
    visitor = memory_new(sizeof *visitor);
    *visitor = (Visitor){.player = player, .left_ms = INT64_MIN, .elsewhere_ms = INT64_MIN};
    HASH_ADD(hh, online->visitors, player, sizeof player, visitor);
    return visitor;
}

static void unlock_and_tidy(Online *online) {
    if (now_steady_ms() - online->swept_ms > SWEEP_EVERY_MS)
        sweep(online, now_steady_ms());
    pthread_mutex_unlock(&online->lock);
}

void online_enter(Online *online, PlayerKey player) {
    Visitor *visitor = lock_visitor(online, player);
    visitor->waits++;
    visitor->began_play_ms = play_clock_now_ms(online->clock);
    visitor->doubted_until_ms = 0;
    pthread_mutex_unlock(&online->lock);
}

void online_doubt_everybody(Online *online) {
    int64_t until_ms = now_steady_ms() + DOUBT_MS;
    pthread_mutex_lock(&online->lock);
    for (Visitor *visitor = online->visitors; visitor; visitor = visitor->hh.next) {
        visitor->doubted_until_ms = until_ms;
        visitor->elsewhere_ms = INT64_MIN;
    }
    pthread_mutex_unlock(&online->lock);
}

void online_leave(Online *online, PlayerKey player) {
    Visitor *visitor = lock_visitor(online, player);
    visitor->waits--;
    visitor->left_ms = now_steady_ms();
    visitor->left_play_ms = play_clock_now_ms(online->clock);
    unlock_and_tidy(online);
}

void online_hear(Online *online, PlayerKey player, bool is_there) {
    lock_visitor(online, player)->elsewhere_ms =
        now_steady_ms() + (is_there ? HEARSAY_MS : -BETWEEN_POLLS_MS);
    unlock_and_tidy(online);
}

bool online_has(Online *online, PlayerKey player, int64_t gap_ms) {
    Visitor *visitor;
    pthread_mutex_lock(&online->lock);
    HASH_FIND(hh, online->visitors, &player, sizeof player, visitor);
    bool has = visitor && is_anywhere(visitor, now_steady_ms() - gap_ms);
    pthread_mutex_unlock(&online->lock);
    return has;
}

int64_t online_last_wait_ms(Online *online, PlayerKey player, int64_t now_ms) {
    Visitor *visitor;
    int64_t last_ms = 0;
    pthread_mutex_lock(&online->lock);
    HASH_FIND(hh, online->visitors, &player, sizeof player, visitor);
    if (visitor)
        last_ms = visitor->waits ? now_ms : visitor->left_play_ms;
    pthread_mutex_unlock(&online->lock);
    return last_ms;
}

int64_t online_last_began_ms(Online *online, PlayerKey player) {
    Visitor *visitor;
    pthread_mutex_lock(&online->lock);
    HASH_FIND(hh, online->visitors, &player, sizeof player, visitor);
    int64_t began_ms = visitor ? visitor->began_play_ms : 0;
    pthread_mutex_unlock(&online->lock);
    return began_ms;
}

void online_write_news(Online *online, Buffer *news) {
    int64_t now_ms = now_steady_ms();
    int count = 0;
    pthread_mutex_lock(&online->lock);
    for (Visitor *visitor = online->visitors; visitor && count < MOST_NEWS;
         visitor = visitor->hh.next) {
        bool has_come = is_here(visitor, now_ms - BETWEEN_POLLS_MS);
        if (has_come ? visitor->told_ms && now_ms - visitor->told_ms < RETELL_MS
                     : !visitor->told_ms)
            continue;
        visitor->told_ms = has_come ? now_ms : 0;
        buffer_text(news, " ");
        buffer_integer(news, has_come ? visitor->player : -visitor->player);
        count++;
    }
    pthread_mutex_unlock(&online->lock);
}

static int compare_keys(const void *left, const void *right) {
    const PlayerKey *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

PlayerKey *online_list(Online *online, int64_t gap_ms, PlayerKey after, size_t *count) {
    int64_t since_ms = now_steady_ms() - gap_ms;
    pthread_mutex_lock(&online->lock);
    PlayerKey *players = memory_resize(NULL, HASH_COUNT(online->visitors) * sizeof *players);
    *count = 0;
    for (const Visitor *visitor = online->visitors; visitor; visitor = visitor->hh.next)
        if (visitor->player > after && is_anywhere(visitor, since_ms))
            players[(*count)++] = visitor->player;
    pthread_mutex_unlock(&online->lock);
    qsort(players, *count, sizeof *players, compare_keys);
    return players;
}
