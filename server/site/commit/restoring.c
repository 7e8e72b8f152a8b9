#include "server/site/commit/restoring.h"

#include "db/restores.h"
#include "server/base/log.h"
#include "server/site/commit/damage.h"

void restoring_tell(Txn *txn) {
    if (!damage_attend_to(txn, (Subject){"what follows a restore"}))
        return;
    if (store_take_untold_restore(txn->store)) {
        log_line("this database is a backup or a copy, or has been moved; results are numbered on "
                 "from a new start, and clients that know of a later time start afresh");
        features_tell(txn, (Event){EVENT_SITE_RESTORED});
    }
    damage_attend_to(txn, (Subject){0});
}
