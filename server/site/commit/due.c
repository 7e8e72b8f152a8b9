#include "server/site/commit/due.h"

#include <stdlib.h>
#include <sys/param.h>

#include "server/site/commit/damage.h"

enum { LISTED_AT_ONCE = 32 };

int64_t due_run(Txn *txn, const Schedule *schedule, int64_t now) {
    int64_t next = INT64_MAX;
    bool has_run = false, is_listed_again = true;
    while (is_listed_again && damage_turn_to(txn, (Subject){schedule->name})) {
        DueList list = schedule->list(txn->store, LISTED_AT_ONCE + damage_count(txn->site));
        is_listed_again = false;
        next = INT64_MAX;
        for (size_t i = 0; i < list.count && next == INT64_MAX; i++) {
            const Due *item = &list.items[i];
            if (!damage_turn_to(txn, (Subject){schedule->item_names[item->kind], item->subject}))
                continue;
            if (item->due > now || (has_run && !txn_has_room(txn))) {
                next = item->due;
            } else {
                schedule->run(txn, item);
                has_run = is_listed_again = true;
            }
        }
        free(list.items);
    }
    damage_turn_to(txn, (Subject){0});
    return next;
}

void due_add_work(Txn *txn, WorkKind kind, int64_t subject) {
    store_add_work(txn->store, &(Work){kind, subject, .due_ms = txn->now_ms});
    txn->agenda.work_ms = MIN(txn->agenda.work_ms, txn->now_ms);
}

void due_save_work(Txn *txn, const Work *work) {
    store_save_work(txn->store, work);
    txn->agenda.work_ms = MIN(txn->agenda.work_ms, work->due_ms);
}

static void run_step(Txn *txn, const Due *item) {
    Work stored;
    if (!store_load_work(txn->store, (WorkKind)item->kind, item->subject, &stored) ||
        stored.due_ms > txn->now_ms)
        return;
    Work work = stored;
    work.due_ms = txn->now_ms;
    if (txn->site->hooks->steps[work.kind](txn, &work))
        due_save_work(txn, &work);
    else
        store_remove_work(txn->store, &stored);
}

void due_run_work(Txn *txn) {
    static const char *const NAMES[WORK_KIND_COUNT] = {
        [WORK_COMPUTER_TURN] = "the computer's turn in match",
        [WORK_PAIRING] = "the pairing of tournament",
        [WORK_GAMES] = "the making of games in tournament",
        [WORK_LEAVING_TOURNAMENTS] = "the withdrawal of removed player",
        [WORK_RATING_HISTORY] = "the history of ratings",
        [WORK_WEBHOOK] = "the delivery to webhook",
        [WORK_REMINDER] = "the reminder in match",
        [WORK_LADDER] = "the pairing of ladder",
        [WORK_OVERDUE] = "the wait for the entrants of tournament",
        [WORK_RULINGS] = "the message about rulings in tournament",
        [WORK_REVIEW] = "the review of match",
        [WORK_GUESTS] = "the list of guests of tournament",
        [WORK_LEAVING_MATCHES] = "the resignation of removed player",
    };
    static const Schedule WORK = {"the list of work", NAMES, store_list_work, run_step};
    txn->agenda.work_ms = due_run(txn, &WORK, txn->now_ms);
}
