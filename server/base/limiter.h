/* Allowances and head counts by key, in bounded memory. Any thread may use a limiter. */
#ifndef MORPION_SERVER_BASE_LIMITER_H
#define MORPION_SERVER_BASE_LIMITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Limiter Limiter;

Limiter *limiter_new(void);
void limiter_free(Limiter *limiter); /* takes NULL */

/* Never 0. It is salted, so that nobody can aim at another's key. */
uint64_t limiter_key(const Limiter *limiter, const void *bytes, size_t size);

/* Each key may run up a debt of `burst_ms`, which time pays off. Returns 0 and adds `cost_ms` to
 * it, or else how long to wait. When memory is full, the smallest debts are forgotten. */
int64_t limiter_spend(Limiter *limiter, uint64_t key, int64_t cost_ms, int64_t burst_ms,
                      int64_t now_ms);

/* False if `most` have entered under this key and not left. */
bool limiter_enter(Limiter *limiter, uint64_t key, int most);
void limiter_leave(Limiter *limiter, uint64_t key);

#endif
