/* What the writer does differently when it has its database to itself (solo.c), and when it shares
 * it with other servers (peers.c). Alone, it keeps the play clock and the agenda in memory between
 * transactions; otherwise the store keeps them for all. It calls each function once a batch, in
 * order. `begin`, `end` and `tidy` may be NULL. */
#ifndef MORPION_SERVER_SITE_COMMIT_SHARING_H
#define MORPION_SERVER_SITE_COMMIT_SHARING_H

#include "server/site/commit/write_queue.h"

typedef enum {
    RECORD_AS_NEEDED,
    RECORD_ANYWAY, /* to find out whether the store can be written again */
    RECORD_LAST,   /* the server stops */
} RecordOccasion;

typedef struct Sharing Sharing;
struct Sharing {
    /* When, on the play clock, it wants a batch even without requests. */
    int64_t (*due_ms)(const Sharing *sharing, const Agenda *agenda);
    /* May correct the transaction's times and agenda. */
    void (*begin)(Sharing *sharing, Txn *txn);
    /* Just before the commit. Returns whether it has stored the play clock. */
    bool (*record)(Sharing *sharing, Txn *txn, RecordOccasion occasion);
    /* After the transaction is published or dropped. */
    void (*end)(Sharing *sharing, bool committed);
    /* After its requests are answered. Returns whether it must be called again soon. */
    bool (*tidy)(Sharing *sharing);
    void (*close)(Sharing *sharing);

    int64_t saved_ms; /* what the play clock would go back to after a crash; the writer sets it */
};

/* NULL says why in `error`. */
Sharing *solo_open(Site *site, Store *store, const char *path, char error[STORE_ERROR_SIZE]);
Sharing *peers_open(Site *site, const char *database, WriteQueue *queue,
                    char error[STORE_ERROR_SIZE]);

#endif
