#include "server/site/commit/outages.h"

#include <stdlib.h>

#include "server/site/commit/damage.h"

enum {
    MINUTE_MS = 60 * 1000,
    LONG_OUTAGE_MS = 5 * MINUTE_MS,
    NOTICED_GAIN_MS = 2000, /* a smaller change of the offset is not worth a read or a write */
    /* A crash counts as having come just after the last note. That only matters to what falls due
     * soon, so otherwise the disk can rest. */
    SOON_MS = 2 * LONG_OUTAGE_MS,
    EAGER_NOTE_MS = MINUTE_MS / 2,
    IDLE_NOTE_MS = 60 * MINUTE_MS,
};

static void save(Txn *txn, OutageWatch *watch) {
    watch->offset_ms = txn->now_at - txn->now_ms;
    watch->saved_at = txn->now_at;
    SiteDate date = {watch->offset_ms, txn->sure_at};
    if (txn->site->calendar.is_doubted)
        date.sure_at = store_load_date(txn->store).sure_at;
    store_save_date(txn->store, date, txn->now_ms);
}

/* A restart closes every connection, but a sleep or a pause of the machine leaves them open. */
static void look_for_standstill(Site *site, OutageWatch *watch) {
    int64_t still_ms = now_since_boot_ms() - play_clock_awake_ms(site->clock);
    if (watch->saved_at && still_ms - watch->still_ms >= LONG_OUTAGE_MS) {
        online_doubt_everybody(site->online);
        if (site->looking)
            online_doubt_everybody(site->looking);
    }
    watch->still_ms = still_ms;
}

void outages_look(Txn *txn, OutageWatch *watch) {
    look_for_standstill(txn->site, watch);
    int64_t offset_ms = txn->now_at - txn->now_ms;
    if (llabs(offset_ms - watch->offset_ms) <= NOTICED_GAIN_MS)
        return;
    /* Not the watch's offset, since another server may have been up meanwhile. */
    if (offset_ms - store_load_date(txn->store).offset_ms >= LONG_OUTAGE_MS &&
        damage_attend_to(txn, (Subject){"the list of what is overdue"})) {
        features_tell(txn, (Event){EVENT_SITE_RETURNED});
        damage_attend_to(txn, (Subject){0});
    }
    save(txn, watch);
}

void outages_note(Txn *txn, OutageWatch *watch) {
    bool is_something_due_soon = txn->agenda.date_at < txn->now_at + SOON_MS;
    if (txn->now_at - watch->saved_at >= (is_something_due_soon ? EAGER_NOTE_MS : IDLE_NOTE_MS))
        save(txn, watch);
}
