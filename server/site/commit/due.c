#include "server/site/commit/due.h"

#include <stdlib.h>
#include <sys/param.h>

#include "server/site/commit/damage.h"

enum { LISTED_AT_ONCE = 32 };

static const char *name_of(const Schedule *schedule, const Due *item) {
    if (schedule->item_name)
        return schedule->item_name;
    const WorkKind *kind = features_work_kind(item->kind);
    return kind ? kind->name : "work of an unknown kind, on subject";
}

int64_t due_run(Txn *txn, const Schedule *schedule, int64_t now) {
    int64_t next = INT64_MAX;
    bool has_run = false, is_listed_again = true;
    while (is_listed_again && damage_attend_to(txn, (Subject){schedule->name})) {
        DueList list = schedule->list(txn->store, LISTED_AT_ONCE + damage_count(txn->site));
        is_listed_again = false;
        next = INT64_MAX;
        for (size_t i = 0; i < list.count && next == INT64_MAX; i++) {
            const Due *item = &list.items[i];
            if (!damage_attend_to(txn, (Subject){name_of(schedule, item), item->subject}))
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
    damage_attend_to(txn, (Subject){0});
    return next;
}

void due_add_work(Txn *txn, int kind, int64_t subject) {
    store_add_work(txn->store, &(Work){kind, subject, .due_ms = txn->now_ms});
    txn->agenda.work_ms = MIN(txn->agenda.work_ms, txn->now_ms);
}

void due_save_work(Txn *txn, const Work *work) {
    store_save_work(txn->store, work);
    txn->agenda.work_ms = MIN(txn->agenda.work_ms, work->due_ms);
}

static void run_step(Txn *txn, const Due *item) {
    const WorkKind *kind = features_work_kind(item->kind);
    if (!kind) {
        damage_set_aside(txn->site, txn->subject, "no feature does such work");
        return;
    }
    Work stored;
    if (!store_load_work(txn->store, item->kind, item->subject, &stored) ||
        stored.due_ms > txn->now_ms)
        return;
    Work work = stored;
    work.due_ms = txn->now_ms;
    if (kind->step(txn, &work))
        due_save_work(txn, &work);
    else
        store_remove_work(txn->store, &stored);
}

void due_run_work(Txn *txn) {
    static const Schedule WORK = {"the list of work", NULL, store_list_work, run_step};
    txn->agenda.work_ms = due_run(txn, &WORK, txn->now_ms);
}
