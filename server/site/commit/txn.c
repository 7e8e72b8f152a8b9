#include "server/site/commit/txn.h"

#include <stdlib.h>
#include <sys/param.h>
#include <uthash.h>
#include <utlist.h>

#include "common/hash_table.h"
#include "common/memory.h"
#include "db/players.h"
#include "db/tokens.h"
#include "server/site/commit/journal_entry.h"

enum {
    WRITES_PER_SLICE = 500,
    /* Of the time from a turn's stamp to its commit. To give back less is not worth a write. */
    SHORTEST_REFUND_MS = 5,
};

typedef enum { MATCH_CACHED, MATCH_LOADED, MATCH_ADOPTED, MATCH_WRITTEN } Origin;

typedef struct TxnMatch {
    UT_hash_handle hh;
    struct TxnMatch *prev, *next;
    Snapshot *snapshot;
    Origin origin;
    bool announced, begins_turn;
} TxnMatch;

typedef struct TxnPlayer {
    UT_hash_handle hh;
    Person person;
    unsigned changes;
} TxnPlayer;

void txn_make_room(Txn *txn, int duration_us) {
    int64_t now_us = now_steady_us();
    txn->room_until_us = now_us + duration_us;
    txn->hurried_until_us = now_us + duration_us / 3;
    txn->room_until_writes = store_write_count(txn->store) + WRITES_PER_SLICE;
}

bool txn_has_room(const Txn *txn) {
    bool is_hurried = txn->has_play || (txn->queued_play && *txn->queued_play);
    return !store_failed(txn->store) && store_write_count(txn->store) < txn->room_until_writes &&
           now_steady_us() < (is_hurried ? txn->hurried_until_us : txn->room_until_us);
}

int64_t txn_time_of(const Txn *txn, int64_t awake_ms) {
    return txn->now_ms - MAX(txn->awake_ms - awake_ms, 0) -
           play_clock_missed_ms(txn->site->clock, awake_ms);
}

int64_t txn_own_settled_ms(const Txn *txn) {
    Site *site = txn->site;
    return txn_time_of(txn, arrivals_settled_ms(&site->arrivals, play_clock_awake_ms(site->clock)));
}

int64_t txn_settled_ms(Txn *txn) {
    int64_t own_ms = txn_own_settled_ms(txn);
    txn->settled_ms = MAX(txn->settled_ms, MIN(own_ms, txn->others_settled_ms));
    return txn->settled_ms;
}

void txn_postpone(Txn *txn) {
    txn->postponed = true;
    problem_set(txn->problem, PROBLEM_OVERLOADED, "An earlier request is still on its way.");
}

static TxnPlayer *find_player(const Txn *txn, PlayerKey key) {
    TxnPlayer *entry;
    HASH_FIND(hh, txn->players, &key, sizeof key, entry);
    return entry;
}

static TxnMatch *find_newest(Txn *txn, const char *id) {
    TxnMatch *entry;
    HASH_FIND_STR(txn->newest, id, entry);
    return entry;
}

static TxnMatch *keep(Txn *txn, Snapshot *snapshot, Origin origin, bool announced) {
    const char *id = snapshot->record.id;
    TxnMatch *entry = memory_new(sizeof *entry), *older = find_newest(txn, id);
    entry->snapshot = snapshot;
    entry->origin = origin;
    entry->announced = announced;
    entry->begins_turn = older && older->begins_turn;
    DL_APPEND(txn->matches, entry);
    HASH_ADD_KEYPTR(hh, txn->newest, id, strlen(id), entry);
    if (older)
        HASH_DEL(txn->newest, older);
    return entry;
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

void txn_stage_match(Txn *txn, const Snapshot *before, Snapshot *after, bool begins_turn) {
    const MatchRecord *record = &after->record;
    after->organisers = store_load_note_organisers(txn->store, record);
    txn_expect_timer(txn, record->timer, record->timer_due);
    if (txn->site->is_shared)
        journal_entry_add_match(&txn->journal_entry, before ? &before->record : NULL, record);
    bool is_new_version = !before || before->record.version != record->version;
    keep(txn, after, MATCH_WRITTEN, is_new_version)->begins_turn |= begins_turn;
}

void txn_adopt_match(Txn *txn, Snapshot *snapshot, bool announced) {
    keep(txn, snapshot, MATCH_ADOPTED, announced);
}

bool txn_token_stands(Txn *txn, const TokenRecord *token) {
    Identity *cached = cache_get(txn->site->identities, token->hash);
    bool certain = cached && !find_player(txn, token->player);
    shared_release(cached);
    PlayerRecord player;
    if (certain || (store_find_token(txn->store, token->hash, &(TokenRecord){0}) &&
                    store_load_player(txn->store, token->player, &player) && !player.suspended))
        return true;
    Reading reading = {txn->site, txn->store, txn->problem};
    shared_release(reading_identity(&reading, token->hash)); /* for its refusal */
    return false;
}

void txn_adopt_player(Txn *txn, const Person *person, unsigned changes) {
    TxnPlayer *entry = find_player(txn, person->key);
    if (!entry) {
        entry = memory_new(sizeof *entry);
        entry->person = *person;
        HASH_ADD(hh, txn->players, person.key, sizeof person->key, entry);
    }
    if (changes & PLAYER_RENAMED)
        entry->person = *person;
    entry->changes |= changes;
}

void txn_stage_player(Txn *txn, const Person *person, unsigned changes) {
    if (txn->site->is_shared)
        journal_entry_add_player(&txn->journal_entry, person, changes);
    if (changes & PLAYER_RENAMED)
        store_note_rename(txn->store);
    txn_adopt_player(txn, person, changes);
}

void txn_expect_timer(Txn *txn, TimerKind kind, int64_t due) {
    if (kind == TIMER_BY_DATE)
        txn->agenda.date_at = MIN(txn->agenda.date_at, due);
    if (kind == TIMER_BY_PLAY_CLOCK)
        txn->agenda.flag_ms = MIN(txn->agenda.flag_ms, due);
}

void txn_after_commit(Txn *txn, AfterCommit *after) {
    LL_PREPEND(txn->after_commit, after);
}

/* Nobody could know of a new turn before now, so a slow commit is not charged. */
static void refund_commit(Txn *txn) {
    int64_t delay_ms = play_clock_awake_ms(txn->site->clock) - txn->awake_ms;
    Snapshots *late = txn->late_starts;
    if (!late || delay_ms < SHORTEST_REFUND_MS)
        return;
    late->items =
        memory_resize(late->items, (late->count + HASH_COUNT(txn->newest)) * sizeof(Snapshot *));
    for (TxnMatch *entry = txn->matches; entry; entry = entry->next) {
        MatchRecord *record = &entry->snapshot->record;
        if (!entry->begins_turn || !match_clock_runs(&record->match))
            continue;
        record->match.clock.started_ms = txn->now_ms + delay_ms;
        if (entry == find_newest(txn, record->id))
            late->items[late->count++] = shared_hold(entry->snapshot);
    }
}

static const Person *renamed(const Txn *txn, const Person *person) {
    const TxnPlayer *entry = find_player(txn, person->key);
    return entry && entry->changes & PLAYER_RENAMED ? &entry->person : NULL;
}

/* A version that was copied from the cache has the names from before this transaction. */
static void rename_in_matches(Txn *txn) {
    for (TxnMatch *entry = txn->matches; entry && txn->players; entry = entry->next) {
        MatchRecord *record = &entry->snapshot->record;
        for (int i = 0; entry->origin == MATCH_WRITTEN && i < record->person_count; i++) {
            const Person *now = renamed(txn, &record->people[i]);
            record->people[i] = now ? *now : record->people[i];
        }
    }
}

static void publish_matches(Txn *txn) {
    Site *site = txn->site;
    /* The cache comes first: whoever subscribes too late to be told then reads it there. */
    for (TxnMatch *entry = txn->newest; entry; entry = entry->hh.next) {
        if (entry->origin == MATCH_CACHED)
            continue;
        cache_put(site->matches, entry->snapshot->record.id, entry->snapshot);
        if (!site->is_shared)
            continue;
        EACH_FEATURE_WITH (match_published, feature)
            feature->match_published(site, &entry->snapshot->record);
    }
    for (TxnMatch *entry = txn->matches; entry; entry = entry->next)
        if (entry->announced)
            hub_publish(site->hub, entry->snapshot);
}

static bool is_of_changed_player(const void *identity, const void *txn) {
    return find_player(txn, ((const Identity *)identity)->person.key);
}

static bool has_old_name(const void *snapshot, const void *txn) {
    const MatchRecord *record = &((const Snapshot *)snapshot)->record;
    for (int i = 0; i < record->person_count; i++)
        if (renamed(txn, &record->people[i]))
            return true;
    return false;
}

/* Each of these two makes one pass over its cache, however many players have changed. */

static void publish_tokens(Txn *txn) {
    if (txn->players)
        cache_remove_if(txn->site->identities, is_of_changed_player, txn);
    for (TxnPlayer *entry = txn->players; entry; entry = entry->hh.next)
        if (entry->changes & PLAYER_TOKENS_ENDED)
            hub_publish_ended_tokens(txn->site->hub, entry->person.id);
}

static void publish_names(Txn *txn) {
    unsigned changes = 0;
    for (TxnPlayer *entry = txn->players; entry; entry = entry->hh.next)
        changes |= entry->changes;
    if (changes & PLAYER_RENAMED)
        cache_remove_if(txn->site->matches, has_old_name, txn);
}

void txn_finish(Txn *txn, bool committed) {
    if (committed) {
        refund_commit(txn);
        rename_in_matches(txn);
        publish_tokens(txn); /* first, so that an ended one hears none of the rest */
        publish_matches(txn);
        publish_names(txn);
    }
    for (AfterCommit *after; (after = txn->after_commit); after->run(after, committed))
        txn->after_commit = after->next;
    buffer_free(&txn->journal_entry);
    HASH_CLEAR(hh, txn->newest);
    for (TxnMatch *entry; (entry = txn->matches); free(entry)) {
        txn->matches = entry->next;
        shared_release(entry->snapshot);
    }
    HASH_FREE_ALL(txn->players);
}
