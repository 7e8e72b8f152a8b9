/* The writer's open transaction, which a batch of jobs shares. What they change is staged here,
 * and reaches the caches and the watchers only once it is committed.
 *
 * There are no savepoints: a job decides first and writes second, so a refusal writes nothing. */
#ifndef MORPION_SERVER_SITE_COMMIT_TXN_H
#define MORPION_SERVER_SITE_COMMIT_TXN_H

#include "server/site/state/site.h"

/* Something to do once the transaction's fate is known. */
typedef struct TxnSequel TxnSequel;
struct TxnSequel {
    TxnSequel *next;
    void (*run)(TxnSequel *sequel, bool committed);
};

typedef struct {
    Site *site;
    Store *store;
    int64_t now_at, now_ms;              /* by the date, and by the play clock */
    int64_t timer_due[TIMER_KIND_COUNT]; /* no stored timer of the kind is due earlier */

    int move_count, result_count;

    /* Of the job at hand. */
    Problem *problem;
    int64_t arrived_ms;

    struct TxnMatch *matches, *newest; /* all in order, and the newest of each by id */
    struct TxnPlayer *players;
    TxnSequel *sequels;
    Buffer journal_entry;
} Txn;

/* Gives the player's new name to the versions that this transaction will publish. */
void txn_rename_in_matches(Txn *txn, const Person *person);

/* The match as this transaction sees it; NULL sets the problem. It lasts until txn_finish. */
Snapshot *txn_match_unchecked(Txn *txn, const char *id);
/* Takes over a version that has just been written in place of `before`, which is NULL for a new
 * match. Watchers hear of it unless its number is the same. */
void txn_stage_match(Txn *txn, const Snapshot *before, Snapshot *after);

/* For following other servers. */

/* As txn_match_unchecked, but only from memory; NULL is no problem. */
Snapshot *txn_known_match(Txn *txn, const char *id);
/* Takes over a version that another server wrote. */
void txn_adopt_match(Txn *txn, Snapshot *snapshot, bool announced);
/* As txn_stage_player. The person needs no name. */
void txn_adopt_player(Txn *txn, const Person *person, unsigned changes);
/* Empties the caches, and tells every watcher that changes were lost. */
void txn_forget_everything(Txn *txn);

/* Whether a token that was accepted before its job was queued has not been ended since. */
bool txn_token_stands(Txn *txn, const TokenRecord *token);

typedef enum { PLAYER_RENAMED = 1, PLAYER_TOKENS_ENDED = 2 } PlayerChange;

/* Whatever is cached about the player is dropped at the commit. */
void txn_stage_player(Txn *txn, const Person *person, unsigned changes);

void txn_expect_timer(Txn *txn, TimerKind kind, int64_t due);
void txn_add_sequel(Txn *txn, TxnSequel *sequel);

/* Publishes what was staged if it was committed, and lets go of it. */
void txn_finish(Txn *txn, bool committed);

#endif
