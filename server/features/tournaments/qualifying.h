/* Choosing the best of earlier tournaments for a new one. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_QUALIFYING_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_QUALIFYING_H

#include "api/problem.h"
#include "server/features/tournaments/store/qualifiers.h"
#include "server/site/commit/txn.h"

enum { MOST_SOURCES = 32 };

typedef struct {
    PlayerKey player;
    int rank, tie_place, seed; /* they are ordered by these */
} Candidate;

/* One of the earlier tournaments. */
typedef struct {
    TournamentRecord record;
    int top;

    struct {
        Candidate *items; /* all who could come, the best first */
        int count;
    } candidates;
    int next; /* the first of them who has not been considered */
    PlayerKeys chosen;
    int tied_rank; /* the shared rank within which the cut fell, or 0 */
    PlayerKeys tied_and_chosen, tied_and_left_out;
} Group;

/* The caller fills in the first three members, and each group's first two. */
typedef struct {
    PlayerKey organiser;
    int most_unasked;
    struct {
        Group *items;
        int count;
    } groups;
    PlayerKeys chosen; /* of all groups, in the order of their seeds */
} Qualifying;

/* In how many tournaments of one origin a stranger may be entered. */
int qualifying_most_unasked(const Site *site);

/* For a reader. False sets the problem. */
bool qualifying_choose(Qualifying *qualifying, Store *store, TournamentFormat format,
                       const PlayerKeys *tie_order, Problem *problem);
/* For the writer: false if a group has changed since. */
bool qualifying_still_holds(const Qualifying *qualifying, Store *store);
/* For a tournament that has just been made. Due work then enters them. */
void qualifying_save(const Qualifying *qualifying, Txn *txn, const TournamentRecord *tournament);
/* It is then all zeroes. */
void qualifying_free(Qualifying *qualifying);

/* After any match has ended. */
void qualifying_note_game(Txn *txn, const MatchRecord *game);

#endif
