/* Giving back the changes of rating that an annulled match made.
 *
 * Every later change rests on the rating that the match left, so nothing is worked out again. The
 * match's change is taken off the rating as it now stands. The deviation and the volatility stay,
 * and so does the date from which the rating idles.
 *
 * Each refund is a point in the rating's past. It has no `seq` of its own, so it notes that of the
 * last result before it. Its key puts it in order among other refunds. The audit replays by these.
 */
#ifndef MORPION_SERVER_FEATURES_RATINGS_REFUNDS_H
#define MORPION_SERVER_FEATURES_RATINGS_REFUNDS_H

#include "server/features/ratings/store.h"

/* For a match that has just been annulled. */
void refunds_give(Store *store, const MatchRecord *record);

typedef struct {
    int64_t key, after_seq;
    PlayerKey player;
    Rating rating; /* after it, with the deviation that idling had given it by then */

    /* Of the match, and only in one that was read. */
    char match[RECORD_ID_SIZE];
    int64_t match_seq, annulled_at;
    double change; /* of this player's rating */
} Refund;

typedef struct {
    Refund *items; /* the caller frees it */
    size_t count;
} Refunds;

/* For the audit: the next of a game after that key, the oldest first. */
Refunds refunds_list(Store *store, const Game *game, int64_t after_key, int limit);

extern const Table REFUNDS;
/* For the Schema: what is wrong with the refunds as a whole. */
extern const char *const REFUND_CHECKS[];

#endif
