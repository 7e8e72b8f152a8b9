#include "server/sessions/txn.h"

#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

#include "api/memory.h"
#include "server/sessions/computer.h"
#include "server/sessions/reading.h"

typedef enum { MATCH_CACHED, MATCH_LOADED, MATCH_WRITTEN, MATCH_ANNOUNCED } Origin;

typedef struct TxnMatch {
    UT_hash_handle hh;
    struct TxnMatch *prev, *next;
    Snapshot *snapshot;
    Origin origin;
    bool begins_turn;
} TxnMatch;

typedef struct TxnPlayer {
    struct TxnPlayer *next;
    Person person;
    unsigned changes;
} TxnPlayer;

static TxnMatch *find_newest(Txn *txn, const char *id) {
    TxnMatch *entry;
    HASH_FIND_STR(txn->newest, id, entry);
    return entry;
}

static void keep(Txn *txn, Snapshot *snapshot, Origin origin) {
    const char *id = snapshot->record.id;
    TxnMatch *entry = memory_new(sizeof *entry), *older = find_newest(txn, id);
    entry->snapshot = snapshot;
    entry->origin = origin;
    DL_APPEND(txn->matches, entry);
    HASH_ADD_KEYPTR(hh, txn->newest, id, strlen(id), entry);
    if (older)
        HASH_DEL(txn->newest, older);
}

Snapshot *txn_match(Txn *txn, const char *id) {
    TxnMatch *entry = find_newest(txn, id);
    if (entry)
        return entry->snapshot;
    Snapshot *cached = cache_get(txn->site->matches, id);
    Snapshot *snapshot = cached ? cached : snapshot_load(txn->store, id, txn->problem);
    if (snapshot)
        keep(txn, snapshot, cached ? MATCH_CACHED : MATCH_LOADED);
    return snapshot;
}

void txn_stage_match(Txn *txn, Snapshot *snapshot, bool announced) {
    txn_expect_timer(txn, snapshot->record.timer, snapshot->record.timer_due);
    keep(txn, snapshot, announced ? MATCH_ANNOUNCED : MATCH_WRITTEN);
}

void txn_stage_player(Txn *txn, const Person *person, unsigned changes) {
    TxnPlayer *entry = memory_new(sizeof *entry);
    *entry = (TxnPlayer){txn->players, *person, changes};
    txn->players = entry;
}

void txn_rename_in_matches(Txn *txn, const Person *person) {
    for (TxnMatch *entry = txn->matches; entry; entry = entry->next) {
        MatchRecord *record = &entry->snapshot->record;
        for (int i = 0; entry->origin != MATCH_CACHED && i < record->person_count; i++)
            if (record->people[i].key == person->key)
                record->people[i] = *person;
    }
}

void txn_expect_timer(Txn *txn, TimerKind kind, int64_t due) {
    if (due < txn->timer_due[kind])
        txn->timer_due[kind] = due;
}

void txn_add_sequel(Txn *txn, TxnSequel *sequel) {
    LL_APPEND(txn->sequels, sequel);
}

static void publish_matches(Txn *txn) {
    Site *site = txn->site;
    int64_t committed_ms = play_clock_now_ms(&site->clock);
    for (TxnMatch *entry = txn->matches; entry; entry = entry->next) {
        /* Nobody could know of a new turn before now, so the disk's delay is not charged. */
        Clock *clock = &entry->snapshot->record.match.clock;
        entry->begins_turn = entry->origin >= MATCH_WRITTEN && clock->started_ms == txn->now_ms;
        if (entry->begins_turn)
            clock->started_ms = committed_ms;
    }
    /* The cache comes first: whoever subscribes too late to be told then reads it there. */
    for (TxnMatch *entry = txn->newest; entry; entry = entry->hh.next)
        if (entry->origin != MATCH_CACHED)
            cache_put(site->matches, entry->snapshot->record.id, entry->snapshot);
    for (TxnMatch *entry = txn->matches; entry; entry = entry->next) {
        if (entry->origin == MATCH_ANNOUNCED)
            hub_publish(site->hub, entry->snapshot);
        if (entry->begins_turn)
            computer_notice(site->computer, entry->snapshot);
    }
}

static bool identity_is_of(const void *identity, const void *person) {
    return ((const Identity *)identity)->person.key == ((const Person *)person)->key;
}

static bool match_names(const void *snapshot, const void *person) {
    PlayerKey key = ((const Person *)person)->key;
    return match_record_person(&((const Snapshot *)snapshot)->record, key)->key == key;
}

static void publish_players(Txn *txn) {
    Site *site = txn->site;
    for (TxnPlayer *entry = txn->players; entry; entry = entry->next) {
        cache_remove_if(site->identities, identity_is_of, &entry->person);
        if (entry->changes & PLAYER_RENAMED)
            cache_remove_if(site->matches, match_names, &entry->person);
        if (entry->changes & PLAYER_TOKENS_ENDED)
            hub_publish_ended_tokens(site->hub, entry->person.id);
    }
}

void txn_finish(Txn *txn, bool committed) {
    if (committed) {
        publish_matches(txn);
        publish_players(txn);
    }
    for (TxnSequel *sequel; (sequel = txn->sequels); sequel->run(sequel, committed))
        txn->sequels = sequel->next;
    HASH_CLEAR(hh, txn->newest);
    for (TxnMatch *entry; (entry = txn->matches); free(entry)) {
        txn->matches = entry->next;
        shared_release(entry->snapshot);
    }
    for (TxnPlayer *entry; (entry = txn->players); free(entry))
        txn->players = entry->next;
}
