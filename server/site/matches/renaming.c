#include "server/site/matches/renaming.h"

#include <stdlib.h>

#include "db/changes.h"
#include "db/news.h"
#include "server/site/commit/due.h"

enum { MATCHES_AT_ONCE = 64 };

void renaming_begin(Txn *txn, const Event *event) {
    due_save_work(txn, &(Work){WORK_RENAMING_OWN, event->player, .due_ms = txn->now_ms});
    due_save_work(txn, &(Work){WORK_RENAMING_ORGANISED, event->player, .due_ms = txn->now_ms});
}

bool renaming_is_under_way(Store *store, PlayerKey player) {
    return store_load_work(store, WORK_RENAMING_OWN, player, &(Work){0}) ||
           store_load_work(store, WORK_RENAMING_ORGANISED, player, &(Work){0});
}

static bool announce(Txn *txn, Work *work, Mentions mentions) {
    size_t done = 0;
    for (; done < mentions.count && (!done || txn_has_room(txn)); done++) {
        const Mention *mention = &mentions.items[done];
        store_add_later_news(txn->store, mention->match);
        if (mention->is_exported)
            store_add_change(txn->store, mention->match);
        work->cursor = mention->place;
    }
    free(mentions.items);
    /* The rest is for a later batch. PostgreSQL carries out writes only at the commit, so the
     * slice's time would not stop them. */
    work->due_ms++;
    return done < mentions.count || mentions.count == MATCHES_AT_ONCE;
}

bool renaming_do_own(Txn *txn, Work *work) {
    return announce(
        txn, work,
        store_list_own_mentions(txn->store, work->subject, work->cursor, MATCHES_AT_ONCE));
}

bool renaming_do_organised(Txn *txn, Work *work) {
    return announce(
        txn, work,
        store_list_organised_mentions(txn->store, work->subject, work->cursor, MATCHES_AT_ONCE));
}
