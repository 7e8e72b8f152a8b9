#include "server/features/reports/erasing.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "server/features/erasure/former_names.h"
#include "server/features/reports/store.h"

enum { REPORTS_AT_ONCE = 32 };

typedef struct {
    Store *store;
    PlayerKey player;
    FormerNames names;
} Removed;

/* These two return whether the text has changed. */
static bool clear(char *text) {
    bool had_text = *text;
    *text = '\0';
    return had_text;
}

static bool is_about(const Removed *removed, const Report *report) {
    return report->reporter == removed->player ||
           store_report_concerns(removed->store, report->key, removed->player) ||
           (report->tournament &&
            store_is_named_in(removed->store, report->tournament, removed->player));
}

/* A report about them loses each name that they had taken by then, even one that was in a title
 * before they had an account. A later name stays, or they could cut any word out of the report by
 * taking it as a name and leaving. Few texts have a name, so only then is `is_about` asked. */
static bool take_out_names(const Removed *removed, const Report *report, char *text, size_t size,
                           int64_t written_at) {
    Writing about_them = {MAX(written_at, report->created_at), true};
    char *shorter = former_names_take_out(&removed->names, text, about_them);
    if (shorter && !is_about(removed, report)) {
        free(shorter);
        shorter = former_names_take_out(&removed->names, text, (Writing){written_at, false});
    }
    if (!shorter)
        return false;
    snprintf(text, size, "%s", shorter);
    free(shorter);
    return true;
}

/* Another player's name is that player's own, whatever words it has in it. */
static bool erase_in_reported_name(const Removed *removed, Report *report) {
    if (report->player == removed->player || report->title_author == removed->player)
        return clear(report->reported_name);
    return report->tournament &&
           take_out_names(removed, report, report->reported_name, sizeof report->reported_name,
                          report->title_written_at);
}

static void erase_in_report(const Removed *removed, Report *report) {
    bool has_changed = erase_in_reported_name(removed, report);
    has_changed |= report->reporter == removed->player
                       ? clear(report->text)
                       : take_out_names(removed, report, report->text, sizeof report->text,
                                        report->created_at);
    has_changed |= take_out_names(removed, report, report->closing_reason,
                                  sizeof report->closing_reason, report->closed_at);
    if (has_changed)
        store_save_report(removed->store, report);
}

bool reports_erase_some(Txn *txn, Work *work) {
    Removed removed = {txn->store, work->subject};
    store_load_former_names(txn->store, removed.player, &removed.names);
    Reports reports = store_list_reports(txn->store, work->cursor, REPORTS_AT_ONCE);
    for (size_t i = 0; i < reports.count && (!i || txn_has_room(txn)); i++) {
        erase_in_report(&removed, &reports.items[i]);
        work->cursor = reports.items[i].key;
    }
    free(reports.items);
    return reports.count;
}
