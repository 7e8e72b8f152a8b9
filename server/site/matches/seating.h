/* Making matches and taking seats in them. A refusal sets the transaction's problem; the result is
 * then the match that stood in the way, or NULL. */
#ifndef MORPION_SERVER_SITE_MATCHES_SEATING_H
#define MORPION_SERVER_SITE_MATCHES_SEATING_H

#include "server/site/commit/txn.h"

typedef struct {
    const char *field; /* where the request named them */
    const char *names[MATCH_MAX_TEAM];
    int count;
} Invitees;

/* How a new match waits for its players. */
typedef struct {
    bool is_unlisted;
    bool host_confirms; /* once it is full, its creator starts it by joining again */
    int64_t wait_ms;    /* 0 for the usual time */
} Waiting;

typedef struct {
    MatchSettings settings;
    Side side; /* the creator's; SIDE_NONE leaves it to chance */
    int team_size;
    bool rotate;
    int computer_level;            /* if above 0, the computer is the whole other side */
    char *opening;                 /* legal with these options, which are then complete; or NULL */
    Invitees teammates, opponents; /* they must fit the team's size */
    Waiting waiting;
} MatchPlan;

/* For making a match by hand: one that is not yet saved, and taking a seat in it. */
Snapshot *seating_draft(const MatchSettings *settings, const Person *creator);
void seating_seat(const Txn *txn, MatchRecord *record, const Person *person, Side side);

Snapshot *seating_create(Txn *txn, PlayerKey creator, const MatchPlan *plan);
/* `side` may be SIDE_NONE. It is also how a creator starts a full match that waits for them. */
Snapshot *seating_join(Txn *txn, Snapshot *match, PlayerKey player, Side side);
/* Returns the rematch, which is made or joined. */
Snapshot *seating_rematch(Txn *txn, Snapshot *match, PlayerKey player, const Waiting *waiting,
                          bool *created);
/* Matchmaking. `bots` says whether the opponent may be a declared bot, if the player has said. */
Snapshot *seating_find(Txn *txn, PlayerKey player, const MatchSettings *settings, FilterFlag bots,
                       bool *created);

#endif
