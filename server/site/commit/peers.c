#include "server/site/commit/peers.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/memory.h"
#include "db/journal.h"
#include "db/match_lists.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/site/commit/journal_entry.h"
#include "server/site/computer/computer.h"
#include "server/site/matches/deadlines.h"

/* It is also what keeps the play clock going. */
enum { CHORES_EVERY_MS = JOURNAL_LONGEST_GAP_MS / 5 };

struct Peers {
    JournalHead head;       /* as of the open transaction */
    _Atomic int64_t number; /* of the last entry that has reached the caches */
    int64_t chores_due_ms;  /* on the machine's steady clock */

    JournalListener *listener;
    pthread_t thread;
    int stop;
    atomic_bool stopping;
    void (*nudge)(void *context);
    void *context;
};

static void *listen_for_entries(void *argument) {
    Peers *peers = argument;
    while (!peers->stopping)
        if (journal_listener_wait(peers->listener, peers->stop) > peers->number)
            peers->nudge(peers->context);
    return NULL;
}

Peers *peers_start(const char *database, void (*nudge)(void *context), void *context) {
    Peers *peers = memory_new(sizeof *peers);
    *peers = (Peers){.number = JOURNAL_UNREAD,
                     .listener = journal_listener_new(database),
                     .stop = eventfd(0, EFD_CLOEXEC),
                     .nudge = nudge,
                     .context = context};
    thread_start(&peers->thread, "listener", listen_for_entries, peers);
    return peers;
}

void peers_stop(Peers *peers) {
    if (!peers)
        return;
    peers->stopping = true;
    eventfd_write(peers->stop, 1);
    pthread_join(peers->thread, NULL);
    close(peers->stop);
    journal_listener_free(peers->listener);
    free(peers);
}

typedef struct {
    Txn *txn;
    int64_t heard_ms; /* when the store's time was heard, since applying entries takes more */
} CatchUp;

static void apply_entry(void *context, const char *entry) {
    CatchUp *catch_up = context;
    if (!catch_up->heard_ms)
        catch_up->heard_ms = now_steady_ms();
    journal_entry_apply(catch_up->txn, entry);
}

int64_t peers_catch_up(Peers *peers, Txn *txn) {
    JournalHead *head = &peers->head;
    head->number = peers->number;
    CatchUp catch_up = {txn};
    bool whole = store_read_journal(txn->store, head, apply_entry, &catch_up);
    if (store_failed(txn->store))
        return 0;
    if (!whole && peers->number != JOURNAL_UNREAD)
        log_line("this server fell too far behind the others; its caches and streams start afresh");
    if (!whole)
        txn_forget_everything(txn);
    int64_t shift_ms = play_clock_set(&txn->site->clock, head->now_ms,
                                      catch_up.heard_ms ? catch_up.heard_ms : now_steady_ms());
    txn->now_ms = head->now_ms;
    txn->now_at = now_wall_ms();
    txn->timer_due[TIMER_BY_DATE] = head->timer_due[TIMER_BY_DATE];
    txn->timer_due[TIMER_BY_PLAY_CLOCK] = head->timer_due[TIMER_BY_PLAY_CLOCK];
    return shift_ms;
}

/* Only this server knows who has called on it, and any server may have died in mid-search. */
static void do_chores(Txn *txn) {
    MatchList list = {0};
    store_list_tended_matches(txn->store, &list);
    for (size_t i = 0; i < list.count; i++) {
        Snapshot *match = txn_match_unchecked(txn, list.items[i].id);
        if (!match)
            continue;
        computer_notice_if_overdue(txn->site->computer, match);
        deadlines_share_presence(txn, match);
    }
    free(list.items);
}

void peers_record(Peers *peers, Txn *txn) {
    JournalHead *head = &peers->head;
    bool due = peers_idle_ms(peers) <= 0;
    if (due) {
        peers->chores_due_ms = now_steady_ms() + CHORES_EVERY_MS;
        do_chores(txn);
    }
    for (TimerKind kind = TIMER_BY_DATE; kind < TIMER_KIND_COUNT; kind++) {
        due |= head->timer_due[kind] != txn->timer_due[kind];
        head->timer_due[kind] = txn->timer_due[kind];
    }
    if (due || store_wrote(txn->store))
        store_write_journal(txn->store, head, txn->journal_entry.data);
}

void peers_note_commit(Peers *peers) {
    peers->number = peers->head.number;
}

int64_t peers_idle_ms(const Peers *peers) {
    return peers->chores_due_ms - now_steady_ms();
}
