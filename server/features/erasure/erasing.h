/* How far the erasing of a removed player has got. removal.c takes it through its parts, each of
 * which is a function that does a little, and returns whether more is left. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_ERASING_H
#define MORPION_SERVER_FEATURES_ERASURE_ERASING_H

#include "server/features/erasure/former_names.h"

typedef struct {
    PlayerKey player;
    int64_t place; /* the last that the part has dealt with; it begins at 0 */
    FormerNames names;
} Erasing;

/* Whether to take the item with this number of a list. The first few always are, since making
 * the list may have used up the slice. */
static inline bool erasing_goes_on(const Txn *txn, size_t number) {
    return number < 4 || txn_has_room(txn);
}

#endif
