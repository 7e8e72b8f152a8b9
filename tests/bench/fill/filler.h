/* A site's history in the making. It goes through the server's own code, without a server. */
#ifndef MORPION_TESTS_BENCH_FILL_FILLER_H
#define MORPION_TESTS_BENCH_FILL_FILLER_H

#include "rules/random.h"
#include "server/site/commit/txn.h"

typedef struct {
    Txn txn;
    Random random;
    Person *players; /* the busy ones first */
    int player_count;
} Filler;

static inline bool filler_chance(Filler *filler, unsigned percent) {
    return random_below(&filler->random, 100) < percent;
}

/* The play clock never pauses here, so it can be the date. */
static inline void filler_set_time(Filler *filler, int64_t now_at) {
    filler->txn.now_at = filler->txn.now_ms = filler->txn.arrived_ms = now_at;
}

/* Plays an active match to one of its possible ends. The time is then that of the end. */
void filler_play_out(Filler *filler, const Snapshot *match);
/* One match outside any tournament, finished or aborted. */
void filler_add_match(Filler *filler);
/* A whole tournament, of a kind that depends on `number`, with at most `most_matches`. */
void filler_add_tournament(Filler *filler, int number, int64_t most_matches);

#endif
