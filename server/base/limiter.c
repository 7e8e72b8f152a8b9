#include "server/base/limiter.h"

#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>
#include <uthash.h>

#include "common/memory.h"

enum { ROWS = 16384, DEBTS_PER_ROW = 4 };

typedef struct {
    uint64_t key;
    int64_t paid_off_ms;
} Debt;

typedef struct {
    UT_hash_handle hh;
    uint64_t key;
    int count;
} Crowd;

struct Limiter {
    pthread_mutex_t lock;
    unsigned char salt[crypto_shorthash_KEYBYTES];
    Crowd *crowds; /* no more of them than there are connections */
    Debt debts[ROWS][DEBTS_PER_ROW];
};

Limiter *limiter_new(void) {
    Limiter *limiter = memory_new(sizeof *limiter);
    pthread_mutex_init(&limiter->lock, NULL);
    crypto_shorthash_keygen(limiter->salt);
    return limiter;
}

void limiter_free(Limiter *limiter) {
    if (limiter)
        pthread_mutex_destroy(&limiter->lock);
    free(limiter);
}

uint64_t limiter_key(const Limiter *limiter, const void *bytes, size_t size) {
    uint64_t key;
    crypto_shorthash((unsigned char *)&key, bytes, size, limiter->salt);
    return key ? key : 1;
}

static Debt *find_debt(Limiter *limiter, uint64_t key) {
    Debt *row = limiter->debts[key % ROWS], *smallest = row;
    for (Debt *debt = row; debt < row + DEBTS_PER_ROW; debt++) {
        if (debt->key == key)
            return debt;
        if (debt->paid_off_ms < smallest->paid_off_ms)
            smallest = debt;
    }
    *smallest = (Debt){key};
    return smallest;
}

int64_t limiter_spend(Limiter *limiter, uint64_t key, int64_t cost_ms, int64_t burst_ms,
                      int64_t now_ms) {
    pthread_mutex_lock(&limiter->lock);
    Debt *debt = find_debt(limiter, key);
    int64_t owed_ms = (debt->paid_off_ms > now_ms ? debt->paid_off_ms - now_ms : 0) + cost_ms;
    if (owed_ms <= burst_ms)
        debt->paid_off_ms = now_ms + owed_ms;
    pthread_mutex_unlock(&limiter->lock);
    return owed_ms <= burst_ms ? 0 : owed_ms - burst_ms;
}

static Crowd *find_crowd(Limiter *limiter, uint64_t key) {
    Crowd *crowd;
    HASH_FIND_BYHASHVALUE(hh, limiter->crowds, &key, sizeof key, (unsigned)key, crowd);
    return crowd;
}

bool limiter_enter(Limiter *limiter, uint64_t key, int most) {
    pthread_mutex_lock(&limiter->lock);
    Crowd *crowd = find_crowd(limiter, key);
    if (!crowd) {
        crowd = memory_new(sizeof *crowd);
        crowd->key = key;
        HASH_ADD_BYHASHVALUE(hh, limiter->crowds, key, sizeof key, (unsigned)key, crowd);
    }
    bool admitted = crowd->count < most;
    crowd->count += admitted;
    pthread_mutex_unlock(&limiter->lock);
    return admitted;
}

void limiter_leave(Limiter *limiter, uint64_t key) {
    pthread_mutex_lock(&limiter->lock);
    Crowd *crowd = find_crowd(limiter, key);
    if (crowd && --crowd->count == 0) {
        HASH_DEL(limiter->crowds, crowd);
        free(crowd);
    }
    pthread_mutex_unlock(&limiter->lock);
}
