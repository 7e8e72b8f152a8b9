/* A request's `from`, `tie_order` and `seeds`: who is entered at once, and in which order. A reader
 * works that out, since the writer has no time for so many names. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_LINE_UP_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_LINE_UP_H

#include "server/features/tournaments/qualifying.h"
#include "server/site/calls/call.h"

enum { MOST_SEEDS = 1024 };

/* It starts as all zeroes, and is so again once it is freed. */
typedef struct {
    PlayerKeys seeds, tie_order;
    Qualifying qualifying;
} LineUp;

bool line_up_is_given(const Call *call);
/* The format matters only with `from`. False sets the problem. */
bool line_up_read(const Call *call, Store *store, TournamentFormat format, LineUp *line_up,
                  Problem *problem);
void line_up_save(const Call *call, Txn *txn, const TournamentRecord *tournament,
                  const LineUp *line_up);
void line_up_free(LineUp *line_up);

#endif
