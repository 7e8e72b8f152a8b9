/* Making the puzzle for a slot, as a background job. */
#ifndef MORPION_SERVER_FEATURES_PUZZLES_MAKING_H
#define MORPION_SERVER_FEATURES_PUZZLES_MAKING_H

#include "server/features/puzzles/store.h"
#include "server/site/commit/txn.h"

enum { WORK_PUZZLE = 26 }; /* of a slot, as one number; its `stage` is 1 if it is urgent */

typedef struct {
    Slot slot;
    /* Somebody waits, and would otherwise get no puzzle at all. The search then runs beside the
     * readers, instead of at the lowest priority, where a busy machine might starve it. */
    bool is_urgent;
} Order;

/* False if the puzzle is there, or is on its way with as much haste. */
bool making_is_needed(Store *store, Order order);
void making_order(Txn *txn, Order order);
/* The work's step. */
bool making_again(Txn *txn, Work *work);

bool making_start(Site *site, const char *const values[], char error[STORE_ERROR_SIZE]);
void making_stop(void);
void making_free(void);

#endif
