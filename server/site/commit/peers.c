/* For a server that shares its store. Servers never talk to each other: the store's one
 * row has the play clock, the agenda, and how far each server has got with its requests. A flag
 * falls only once every server has got past it, so each writes how far it has got when one is due.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "server/base/secrets.h"
#include "server/site/commit/follower.h"
#include "server/site/commit/journal_entry.h"
#include "server/site/commit/restoring.h"
#include "server/site/commit/sharing.h"

enum {
    CHORES_EVERY_MS = JOURNAL_LONGEST_GAP_MS / 5, /* it is also what keeps the play clock going */
    CHORES_SLICE_US = 3000,
    USUAL_SILENCE_MS = 1000,
    NOTE_SIZE = 56,
};

typedef struct {
    Sharing sharing;
    Site *site;
    uint32_t id;
    JournalHead head; /* as of the open transaction */
    int64_t number_before;
    int64_t chores_due_ms;
    bool has_missed;
} Peers;

static Peers *peers_of(const Sharing *sharing) {
    return CONTAINER_OF(sharing, Peers, sharing);
}

static int64_t chores_due_ms(const Sharing *sharing, const Agenda *agenda) {
    (void)agenda;
    return peers_of(sharing)->chores_due_ms;
}

static void add_progress(JournalHead *head, uint32_t id, int64_t settled_ms, int64_t said_at) {
    size_t length = strlen(head->progress);
    if (length + NOTE_SIZE < sizeof head->progress)
        snprintf(head->progress + length, NOTE_SIZE, "%" PRIu32 ":%" PRId64 "@%" PRId64 " ", id,
                 settled_ms, said_at);
}

/* One that has died has lost its connections. One that is only paused has not, and may have moves
 * in its sockets that came in time. */
static bool is_awaited(Store *store, uint32_t server, int64_t silence_ms) {
    return silence_ms <= USUAL_SILENCE_MS ||
           (silence_ms <= PLAY_CLOCK_PATIENCE_MS && store_is_server_connected(store, server));
}

/* Keeps only the other servers that are alive, and returns how far the last of them has got. */
static int64_t sift_progress(Peers *peers, Store *store) {
    JournalHead *head = &peers->head;
    char all[JOURNAL_PROGRESS_SIZE], *at = memcpy(all, head->progress, sizeof all);
    int64_t least_ms = INT64_MAX;
    *head->progress = '\0';
    for (uint32_t id; id = (uint32_t)strtoul(at, &at, 10), *at == ':';) {
        int64_t settled_ms = strtoll(at + 1, &at, 10);
        int64_t said_at = strtoll(at + (*at == '@'), &at, 10);
        if (id == peers->id || !is_awaited(store, id, llabs(head->database_at - said_at)))
            continue;
        add_progress(head, id, settled_ms, said_at);
        least_ms = MIN(least_ms, settled_ms);
    }
    return least_ms;
}

static void begin(Sharing *sharing, Txn *txn) {
    Peers *peers = peers_of(sharing);
    int64_t awake_ms = follower_read(txn->site->follower, txn->store, &peers->head);
    if (store_failed(txn->store))
        return;
    play_clock_set(txn->site->clock, peers->head.now_ms, awake_ms);
    txn->awake_ms = awake_ms;
    txn->now_ms = peers->head.now_ms;
    txn->agenda = peers->head.agenda;
    txn->others_settled_ms = sift_progress(peers, txn->store);
    /* The clock may have been put back. */
    peers->chores_due_ms = MIN(peers->chores_due_ms, txn->now_ms + CHORES_EVERY_MS);
}

static void do_chores(Peers *peers, Txn *txn) {
    journal_entry_add_visitors(&txn->journal_entry, "online", txn->site->online);
    if (txn->site->looking)
        journal_entry_add_visitors(&txn->journal_entry, "looking", txn->site->looking);
    if (peers->has_missed)
        restoring_tell(txn);
    txn_make_room(txn, CHORES_SLICE_US);
    bool some_are_left = false;
    EACH_FEATURE_WITH (do_chores, feature)
        some_are_left |= feature->do_chores(txn, peers->has_missed);
    peers->has_missed &= store_failed(txn->store);
    peers->chores_due_ms = txn->now_ms + (some_are_left ? 0 : CHORES_EVERY_MS);
}

static bool record(Sharing *sharing, Txn *txn, RecordOccasion occasion) {
    Peers *peers = peers_of(sharing);
    JournalHead *head = &peers->head;
    peers->has_missed |= follower_hold(txn->site->follower);
    peers->number_before = head->number;
    /* Also for a flag, since whom this server has seen may decide a forfeit. */
    bool chores_are_due = txn->now_ms >= MIN(peers->chores_due_ms, txn->agenda.flag_ms);
    if (chores_are_due)
        do_chores(peers, txn);
    if (occasion == RECORD_AS_NEEDED && !chores_are_due && !store_wrote(txn->store) &&
        !memcmp(&head->agenda, &txn->agenda, sizeof(Agenda)))
        return false;
    head->agenda = txn->agenda;
    if (occasion != RECORD_LAST)
        add_progress(head, peers->id, txn_own_settled_ms(txn), head->database_at);
    store_write_journal(txn->store, head, txn->journal_entry.data);
    return true;
}

static void end(Sharing *sharing, bool committed) {
    Peers *peers = peers_of(sharing);
    bool has_added = committed && peers->head.number != peers->number_before;
    follower_release(peers->site->follower, has_added ? peers->head.number : 0);
}

static void close_peers(Sharing *sharing) {
    follower_stop(peers_of(sharing)->site->follower);
    free(peers_of(sharing));
}

Sharing *peers_open(Site *site, const char *database, WriteQueue *queue,
                    char error[STORE_ERROR_SIZE]) {
    uint32_t id = secret_draw(NULL, UINT32_MAX);
    site->follower = follower_start(site, database, id, queue, error);
    if (!site->follower)
        return NULL;
    Peers *peers = memory_new(sizeof *peers);
    *peers = (Peers){{chores_due_ms, begin, record, end, .close = close_peers}, site, id};
    return &peers->sharing;
}
