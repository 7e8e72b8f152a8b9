/* Memory that is held for clients who have yet to take it. Any thread may use a budget. */
#ifndef MORPION_SERVER_BASE_BUDGET_H
#define MORPION_SERVER_BASE_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t limit;
    _Atomic int64_t used;
} Budget;

/* A negative size gives back. Returns whether it fits. Even what is larger than the whole does,
 * while little else is held. */
static inline bool budget_charge(Budget *budget, int64_t size) {
    int64_t used = atomic_fetch_add(&budget->used, size);
    return used + size <= budget->limit || used < budget->limit / 4;
}

/* Then whoever has stopped reading should make room. */
static inline bool budget_is_tight(const Budget *budget) {
    return budget->used > budget->limit / 2;
}

#endif
