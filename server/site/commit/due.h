/* What is done with nobody asking: timers, and stored work. The earliest goes first, for as long as
 * the slice has room, and the rest stay due. Work that is not finished goes to the back. */
#ifndef MORPION_SERVER_SITE_COMMIT_DUE_H
#define MORPION_SERVER_SITE_COMMIT_DUE_H

#include "server/site/commit/txn.h"

typedef struct {
    const char *name;      /* for the log, as are the next */
    const char *item_name; /* NULL for work, each kind of which has its own */
    DueList (*list)(Store *store, size_t limit);
    /* It may be out of date by then. Unless it is put back or removed, it is run again. */
    void (*run)(Txn *txn, const Due *item);
} Schedule;

/* Runs at least one of those due by `now`, and returns when the next is due. */
int64_t due_run(Txn *txn, const Schedule *schedule, int64_t now);

/* Stores work that is due at once, unless the subject has work of that kind already. */
void due_add_work(Txn *txn, int kind, int64_t subject);
void due_save_work(Txn *txn, const Work *work);
void due_run_work(Txn *txn);

#endif
