#include "server/site/commit/damage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <uthash.h>

#include "common/hash_table.h"
#include "common/memory.h"
#include "server/base/log.h"

typedef struct Damage {
    UT_hash_handle hh;
    Subject subject;
} Damage;

static bool is_set_aside(const Site *site, Subject subject) {
    Damage *damage;
    HASH_FIND(hh, site->damage, &subject, sizeof subject, damage);
    return damage;
}

bool damage_attend_to(Txn *txn, Subject subject) {
    if (store_failed(txn->store) || is_set_aside(txn->site, subject))
        return false;
    txn->subject = subject;
    return true;
}

void damage_set_aside(Site *site, Subject subject, const char *cause) {
    if (is_set_aside(site, subject))
        return;
    Damage *damage = memory_new(sizeof *damage);
    damage->subject = subject;
    HASH_ADD(hh, site->damage, subject, sizeof subject, damage);
    counter_add(&site->metrics.damaged_records, 1);
    char number[32] = "";
    if (subject.key)
        snprintf(number, sizeof number, " number %" PRId64, subject.key);
    log_line("the database is damaged (%s): %s%s is set aside, and the rest is served; run morpion "
             "verify",
             cause, subject.what, number);
}

size_t damage_count(const Site *site) {
    return HASH_COUNT(site->damage);
}

void damage_free(Site *site) {
    HASH_FREE_ALL(site->damage);
}
