/* The writer's open transaction, which the requests of one batch share. What they change is staged
 * here, and reaches the caches and the watchers only once it is committed.
 *
 * There are no savepoints: a request decides first and writes second, so a refusal writes nothing.
 */
#ifndef MORPION_SERVER_SITE_COMMIT_TXN_H
#define MORPION_SERVER_SITE_COMMIT_TXN_H

#include "server/site/feature.h"
#include "server/site/state/reading.h"

/* Something to do once the transaction's fate is known. */
typedef struct AfterCommit AfterCommit;
struct AfterCommit {
    AfterCommit *next;
    void (*run)(AfterCommit *after, bool committed);
};

/* What the transaction is working on, to be blamed if the store turns out to be damaged. */
typedef struct {
    const char *what; /* a constant text, or NULL */
    int64_t key;
} Subject;

struct Txn {
    Site *site;
    Store *store;
    int64_t now_at, now_ms, awake_ms; /* one moment: by the date, and see play_clock.h */
    Agenda agenda;
    int64_t sure_at;           /* the date for what cannot be undone; see calendar.h */
    int64_t settled_ms;        /* every request of play from before this is known to be decided */
    int64_t others_settled_ms; /* the same as to other servers alone */

    const atomic_int *queued_play; /* requests of play that wait for the writer; may be NULL */
    bool has_play;                 /* one is in this transaction */
    int64_t room_until_us, hurried_until_us;
    int room_until_writes;
    int move_count, result_count;

    /* Of what is at hand. */
    Problem *problem;
    int64_t arrived_ms;
    bool postponed;
    Subject subject;

    struct TxnMatch *matches, *newest; /* all in order, and the newest of each by id */
    struct TxnPlayer *players;
    AfterCommit *after_commit;
    Buffer journal_entry;
    Snapshots *late_starts; /* where txn_finish adds them; see late_starts.h */
};

/* Time */

/* Begins a slice of work, which has room for so long, and for a few hundred writes. While a player
 * waits for this transaction or the next, it has a third of the time. */
void txn_make_room(Txn *txn, int duration_us);
bool txn_has_room(const Txn *txn);

/* On the play clock, and never after the transaction's own time. */
int64_t txn_time_of(const Txn *txn, int64_t awake_ms);
/* Before this time, no request of play is still waiting: on this server, and on any. */
int64_t txn_own_settled_ms(const Txn *txn);
int64_t txn_settled_ms(Txn *txn);
/* Has the request at hand decided afresh in a later batch. It must have written nothing. */
void txn_postpone(Txn *txn);

void txn_expect_timer(Txn *txn, TimerKind kind, int64_t due);
void txn_after_commit(Txn *txn, AfterCommit *after);

/* Matches */

/* The match as this transaction sees it, though its time may be up: play needs
 * deadlines_load_and_flag. NULL sets the problem. It lasts until txn_finish. */
Snapshot *txn_match_unchecked(Txn *txn, const char *id);
/* Takes over a version that has just been written in place of `before`, which is NULL for a new
 * match. Watchers hear of it unless its number is the same. */
void txn_stage_match(Txn *txn, const Snapshot *before, Snapshot *after, bool begins_turn);

/* Players */

/* Whether a token that was accepted before its request was queued has not been ended since.
 * False sets the problem. */
bool txn_token_stands(Txn *txn, const TokenRecord *token);

typedef enum { PLAYER_RENAMED = 1, PLAYER_TOKENS_ENDED = 2 } PlayerChange;

/* Whatever is cached about the player is dropped at the commit. */
void txn_stage_player(Txn *txn, const Person *person, unsigned changes);

/* Following other servers */

/* As txn_match_unchecked, but only from memory; NULL is no problem. */
Snapshot *txn_known_match(Txn *txn, const char *id);
/* Takes over a version that another server wrote. */
void txn_adopt_match(Txn *txn, Snapshot *snapshot, bool announced);
/* As txn_stage_player. The person needs no name. */
void txn_adopt_player(Txn *txn, const Person *person, unsigned changes);

/* Publishes what was staged if it was committed, and lets go of it. */
void txn_finish(Txn *txn, bool committed);

#endif
