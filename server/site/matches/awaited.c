#include "server/site/matches/awaited.h"

#include <stdlib.h>
#include <uthash.h>

#include "common/hash_table.h"
#include "common/memory.h"
#include "db/matches.h"
#include "server/site/matches/saving.h"
#include "server/site/matches/schedule.h"

/* With neither `seeking` nor `second`, the match has yet to be read. */
typedef struct Awaited {
    UT_hash_handle hh;
    char id[RECORD_ID_SIZE];
    Seeking seeking;
    PlayerKey second;
    int64_t started_ms;
} Awaited;

static void forget(Site *site, const char *id) {
    Awaited *awaited;
    HASH_FIND_STR(site->awaited, id, awaited);
    if (awaited)
        HASH_DEL(site->awaited, awaited);
    free(awaited);
}

static Awaited *add(Site *site, const char *id) {
    Awaited *awaited = memory_new(sizeof *awaited);
    memcpy(awaited->id, id, RECORD_ID_SIZE);
    HASH_ADD_STR(site->awaited, id, awaited);
    return awaited;
}

void awaited_note(Site *site, const MatchRecord *record) {
    const Match *match = &record->match;
    Seeking seeking = schedule_seeking(record);
    forget(site, record->id);
    if (seeking.match) {
        add(site, record->id)->seeking = seeking;
    } else if (schedule_awaits_second(record)) {
        Awaited *awaited = add(site, record->id);
        awaited->second = match->seats[match->seats[1].side == match_second_side(match)].player;
        awaited->started_ms = match->clock.started_ms;
    }
}

static bool has_news(const Txn *txn, const Awaited *awaited) {
    const Seeking *seeking = &awaited->seeking;
    /* The nearer the expiry, the smaller the gain that is worth a write. */
    if (seeking->match)
        return schedule_watched_expiry(txn, seeking) - seeking->expires_at >
               llabs(seeking->expires_at - txn->now_at) / 10;
    return !awaited->second || presence_seen_ms(&txn->site->seen_players, awaited->second,
                                                txn->now_ms) >= awaited->started_ms;
}

/* It replaces or removes the note, at once or as the change is published. */
static void share(Txn *txn, const Awaited *awaited) {
    Snapshot *match = txn_match_unchecked(txn, awaited->id);
    if (!match) {
        if (!store_failed(txn->store))
            forget(txn->site, awaited->id);
        return;
    }
    const MatchRecord *record = &match->record;
    MatchRecord seen = *record;
    Seeking seeking = schedule_seeking(record);
    schedule_look_for_second(txn, &seen);
    if (seeking.match)
        seen.expires_at = schedule_watched_expiry(txn, &seeking);
    if (seen.second_showed_up != record->second_showed_up || seen.expires_at > record->expires_at)
        saving_quietly(txn, match, snapshot_new(match_record_copy(&seen)));
    else if (!awaited->second && !awaited->seeking.match)
        awaited_note(txn->site, record);
}

void awaited_free(Site *site) {
    HASH_FREE_ALL(site->awaited);
}

static void list_afresh(Txn *txn) {
    MatchList list = {0};
    awaited_free(txn->site);
    store_list_awaiting_presence(txn->store, &list);
    for (size_t i = 0; i < list.count; i++)
        add(txn->site, list.items[i].id);
    free(list.items);
}

bool awaited_share(Txn *txn, bool afresh) {
    if (afresh)
        list_afresh(txn);
    bool has_shared = false;
    for (Awaited *awaited = txn->site->awaited, *next; awaited; awaited = next) {
        next = awaited->hh.next;
        if (!has_news(txn, awaited))
            continue;
        if (has_shared && !txn_has_room(txn))
            return true;
        share(txn, awaited);
        has_shared = true;
    }
    return false;
}
