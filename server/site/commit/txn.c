#include "server/site/commit/txn.h"

#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

#include "common/memory.h"
#include "db/players.h"
#include "server/site/commit/journal_entry.h"
#include "server/site/computer/computer.h"
#include "server/site/state/reading.h"

typedef enum { MATCH_CACHED, MATCH_LOADED, MATCH_ADOPTED, MATCH_WRITTEN } Origin;

typedef struct TxnMatch {
    UT_hash_handle hh;
    struct TxnMatch *prev, *next;
    Snapshot *snapshot;
    Origin origin;
    bool announced, begins_turn;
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

static void keep(Txn *txn, Snapshot *snapshot, Origin origin, bool announced) {
    const char *id = snapshot->record.id;
    TxnMatch *entry = memory_new(sizeof *entry), *older = find_newest(txn, id);
    entry->snapshot = snapshot;
    entry->origin = origin;
    entry->announced = announced;
    DL_APPEND(txn->matches, entry);
    HASH_ADD_KEYPTR(hh, txn->newest, id, strlen(id), entry);
    if (older)
        HASH_DEL(txn->newest, older);
}

Snapshot *txn_known_match(Txn *txn, const char *id) {
    TxnMatch *entry = find_newest(txn, id);
    if (entry)
        return entry->snapshot;
    Snapshot *cached = cache_get(txn->site->matches, id);
    if (cached)
        keep(txn, cached, MATCH_CACHED, false);
    return cached;
}

Snapshot *txn_match_unchecked(Txn *txn, const char *id) {
    Snapshot *snapshot = txn_known_match(txn, id);
    if (!snapshot && (snapshot = snapshot_load(txn->store, id, txn->problem)))
        keep(txn, snapshot, MATCH_LOADED, false);
    return snapshot;
}

void txn_stage_match(Txn *txn, const Snapshot *before, Snapshot *after) {
    const MatchRecord *record = &after->record;
    txn_expect_timer(txn, record->timer, record->timer_due);
    journal_entry_add_match(txn, before ? &before->record : NULL, record);
    keep(txn, after, MATCH_WRITTEN, !before || before->record.version != record->version);
}

void txn_adopt_match(Txn *txn, Snapshot *snapshot, bool announced) {
    keep(txn, snapshot, MATCH_ADOPTED, announced);
}

static bool always(const void *object, const void *context) {
    (void)object, (void)context;
    return true;
}

void txn_forget_everything(Txn *txn) {
    cache_remove_if(txn->site->identities, always, NULL);
    cache_remove_if(txn->site->matches, always, NULL);
    hub_publish_loss(txn->site->hub);
}

bool txn_token_stands(Txn *txn, const TokenRecord *token) {
    Identity *cached = cache_get(txn->site->identities, token->hash);
    bool certain = cached;
    shared_release(cached);
    for (TxnPlayer *entry = txn->players; entry; entry = entry->next)
        certain &= entry->person.key != token->player;
    return certain || store_find_token(txn->store, token->hash, &(TokenRecord){0});
}

void txn_adopt_player(Txn *txn, const Person *person, unsigned changes) {
    TxnPlayer *entry = memory_new(sizeof *entry);
    *entry = (TxnPlayer){txn->players, *person, changes};
    txn->players = entry;
}

void txn_stage_player(Txn *txn, const Person *person, unsigned changes) {
    journal_entry_add_player(txn, person, changes);
    txn_adopt_player(txn, person, changes);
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
        entry->begins_turn = entry->origin == MATCH_WRITTEN && clock->started_ms == txn->now_ms;
        if (entry->begins_turn)
            clock->started_ms = committed_ms;
    }
    /* The cache comes first: whoever subscribes too late to be told then reads it there. */
    for (TxnMatch *entry = txn->newest; entry; entry = entry->hh.next)
        if (entry->origin != MATCH_CACHED)
            cache_put(site->matches, entry->snapshot->record.id, entry->snapshot);
    for (TxnMatch *entry = txn->matches; entry; entry = entry->next) {
        if (entry->announced)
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
    buffer_free(&txn->journal_entry);
    HASH_CLEAR(hh, txn->newest);
    for (TxnMatch *entry; (entry = txn->matches); free(entry)) {
        txn->matches = entry->next;
        shared_release(entry->snapshot);
    }
    for (TxnPlayer *entry; (entry = txn->players); free(entry))
        txn->players = entry->next;
}
