#include "server/site/matches/leaving.h"

#include <stdlib.h>

#include "server/site/matches/aborting.h"
#include "server/site/matches/deadlines.h"

/* A tournament's match is left to the withdrawal, or the next game would be made for them. */
bool leaving_matches(Txn *txn, Work *work) {
    MatchList list = {0};
    size_t next = 0;
    store_list_unfinished_keys(txn->store, work->subject, &list);
    while (next < list.count && list.items[next].key <= work->cursor)
        next++;
    for (size_t first = next; next < list.count && (next == first || txn_has_room(txn)); next++) {
        work->cursor = list.items[next].key;
        Snapshot *match = deadlines_load_by_key(txn, work->cursor);
        if (match && !match->record.tournament)
            aborting_desert(txn, match, work->subject);
    }
    free(list.items);
    return next < list.count;
}
