/* A read transaction, on a reader's thread. What it finds may go into the caches. */
#ifndef MORPION_SERVER_SITE_STATE_READING_H
#define MORPION_SERVER_SITE_STATE_READING_H

#include "db/match_lists.h"
#include "server/site/state/site.h"

typedef struct {
    Site *site;
    Store *store;
    Problem *problem;
    uint64_t match_generation, identity_generation;
    int64_t began_us; /* on the steady clock */
} Reading;

/* Whom a token stands for. */
typedef struct {
    Shared shared;
    TokenRecord token;
    Person person;
    bool is_moderator;
    bool is_suspended;            /* only for a route that `takes_suspended` */
    _Atomic int64_t last_used_at; /* the token's, or a later hour that is yet to be stored */
} Identity;

Reading reading_begin(Site *site, Store *store, Problem *problem);
/* A failure of the store replaces any other problem, since it may be the cause. */
void reading_end(Reading *reading);

/* Each is held for the caller; NULL sets the problem. */
Identity *reading_identity(Reading *reading, const char *token_hash);
Identity *reading_identity_even_if_suspended(Reading *reading, const char *token_hash);
Snapshot *reading_match(Reading *reading, const char *id);

typedef struct {
    Snapshot **items;
    size_t count;
} Snapshots;

/* These pass over a damaged match, which must not keep a player from the others. */
Snapshot *reading_listed_match(Reading *reading, const MatchPlace *place);
Snapshots reading_listed_matches(Reading *reading, const MatchList *list);
void snapshots_free(Snapshots *snapshots);

/* What anybody is told when the store fails. */
void problem_set_storage(Problem *problem);
void problem_set_damage(Problem *problem);
/* What a suspended player is told. */
void problem_set_suspended(Problem *problem, Store *store, PlayerKey player);

#endif
