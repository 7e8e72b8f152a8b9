#include "server/site/service/carrying_over.h"

#include "db/acts.h"
#include "db/backup_date.h"
#include "server/site/players/carrying_accounts.h"
#include "server/site/service/opening.h"

static void carry_from(Carrying *carrying) {
    carrying_accounts(carrying);
    EACH_FEATURE_WITH (carry_over, feature)
        feature->carry_over(carrying);
    store_save_backup_date(carrying->txn->store, store_load_backup_date(carrying->from));
    carrying_was_read(carrying, "the date of the last backup", NULL);
}

static bool has_unread(const CarriedLines *lines) {
    for (size_t i = 0; i < lines->count; i++)
        if (lines->items[i].is_unread)
            return true;
    return false;
}

static void carry_from_all(Txn *txn, Store *const *replaced, size_t count, bool has_newest,
                           CarriedLines *lines) {
    Carrying carrying = {txn, .backup = store_backup_moment(txn->store), .newer = replaced,
                         .lines = lines};
    bool is_whole = has_newest;
    for (; carrying.newer_count < count; carrying.newer_count++) {
        bool is_newest = has_newest && !carrying.newer_count;
        carrying.from = replaced[carrying.newer_count];
        carrying.descent = store_find_descent(carrying.from, carrying.backup);
        if (!carrying_was_read(&carrying, "the list of earlier restores", NULL))
            carrying.descent = (Descent){0};
        if (is_newest && (carrying.descent.is_behind || carrying.descent.has_forgotten))
            is_whole = false;
        if (is_newest && carrying.descent.is_behind)
            carrying_count(&carrying,
                           "replaced databases that lack a part of the backup, and so were trusted "
                           "only in part",
                           NULL);
        if (is_newest || !carrying.descent.is_behind)
            carry_from(&carrying);
    }
    if (count)
        carrying_count_unknown_players(&carrying);
    if (is_whole && !has_unread(lines))
        store_note_carried_over(txn->store);
}

bool site_carry_over(Store *restored, Store *const *replaced, size_t count, bool has_newest,
                     CarriedLines *lines) {
    for (size_t i = 0; i < count; i++)
        store_begin_reading(replaced[i]);
    store_begin(restored);
    /* A site with no threads, whose play clock stands where the backup left it. */
    Site *site = site_new(false);
    site->opened_ms = store_load_play_clock(restored);
    calendar_init(&site->calendar, store_load_date(restored).sure_at);
    site->clock = play_clock_new(site->opened_ms);
    site->online = online_new(site->clock);
    Txn txn = {site, restored, .now_at = now_wall_ms(), .now_ms = site->opened_ms,
               .problem = &(Problem){0}};
    txn.sure_at = calendar_sure_at(&site->calendar, txn.now_at);
    txn.arrived_ms = txn.now_ms;
    carry_from_all(&txn, replaced, count, has_newest, lines);
    store_add_act(restored, (Act){"restore", .at = txn.now_at});
    store_reset_agenda(restored);
    bool is_committed = store_end(restored);
    txn_finish(&txn, false); /* there is nobody to publish it to */
    site_close(site);
    for (size_t i = 0; i < count; i++)
        store_end(replaced[i]);
    return is_committed;
}
