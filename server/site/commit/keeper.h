/* Who keeps the play clock and the agenda between transactions: this server alone (solo.c), or the
 * store for all of its servers (peers.c). The writer calls each function once a turn, in order. */
#ifndef MORPION_SERVER_SITE_COMMIT_KEEPER_H
#define MORPION_SERVER_SITE_COMMIT_KEEPER_H

#include "server/site/commit/write_queue.h"

typedef enum {
    RECORD_AS_NEEDED,
    RECORD_ANYWAY, /* to find out whether the store can be written again */
    RECORD_LAST,   /* the server stops */
} RecordOccasion;

typedef struct Keeper Keeper;
struct Keeper {
    /* When, on the play clock, it wants a turn of its own. */
    int64_t (*due_ms)(const Keeper *keeper, const Agenda *agenda);
    /* May correct the transaction's times and agenda. */
    void (*begin)(Keeper *keeper, Txn *txn);
    /* Just before the commit. Returns whether it has stored the play clock. */
    bool (*record)(Keeper *keeper, Txn *txn, RecordOccasion occasion);
    /* After the transaction is published or dropped. */
    void (*end)(Keeper *keeper, bool committed);
    /* After its requests are answered. Returns whether it must be called again soon. */
    bool (*tidy)(Keeper *keeper);
    void (*close)(Keeper *keeper);

    int64_t saved_ms; /* what the play clock would go back to after a crash; the writer sets it */
};

/* NULL says why in `error`. */
Keeper *solo_open(Site *site, Store *store, const char *path, char error[STORE_ERROR_SIZE]);
Keeper *peers_open(Site *site, const char *database, WriteQueue *queue,
                   char error[STORE_ERROR_SIZE]);

#endif
