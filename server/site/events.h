/* What the site tells its features. Each event comes inside the transaction that causes it, just
 * after the change is written, so whatever a feature stores in reply is committed with it or not at
 * all. A reply must be quick: anything that can grow is to be stored as due work. */
#ifndef MORPION_SERVER_SITE_EVENTS_H
#define MORPION_SERVER_SITE_EVENTS_H

#include "server/site/state/snapshot.h"

/* Every Feature must answer each of these, or the server does not start. */
typedef enum {
    /* These have a `player`. */
    EVENT_PLAYER_RENAMED,
    EVENT_PASSWORD_CHANGED, /* by the player, whose other tokens have ended */
    EVENT_PLAYER_RECOVERED, /* their password and all their tokens have ended */
    EVENT_TOKEN_ENDED,      /* they have ended it, or it was the oldest of too many */
    EVENT_PLAYER_SUSPENDED, /* or restored: their record says which */
    EVENT_PLAYER_REMOVED,
    EVENT_PLAYER_BLOCKED, /* they have blocked `other` */

    /* These have a `match`, as it now is. */
    EVENT_MATCH_MADE,
    EVENT_MATCH_FILLED, /* every seat is taken, and it waits for its creator to start it */
    EVENT_TURN_BEGAN,   /* never in a hosted match, where it is no player's turn */
    EVENT_DRAW_OFFERED,
    EVENT_MATCH_ENDED,   /* finished or aborted */
    EVENT_MATCH_REVISED, /* its outcome was corrected, or annulled */
    EVENT_TEXT_ERASED,   /* what somebody had written in it is gone */

    /* These have a `tournament`. */
    EVENT_TOURNAMENT_INVITED, /* `player` is newly among those who may join it */
    EVENT_ENTRY_CHANGED,      /* `player` has entered it, or left */
    EVENT_ROUND_SCHEDULED,    /* its start, or its next round, has a new date */
    EVENT_ROUND_BEGAN,
    EVENT_TOURNAMENT_ENDED,   /* finished or cancelled */
    EVENT_TOURNAMENT_REVISED, /* a result was corrected, or an entrant disqualified */
    EVENT_TITLE_CHANGED,      /* it has a new name, or has been hidden or shown again */

    EVENT_SITE_RETURNED, /* after a long outage, and before any timer runs */
    EVENT_SITE_RESTORED, /* from a backup, and before any request: what came after it is undone */
    EVENT_COUNT,
} EventKind;

/* One request may annul any number of matches. This says where a match comes among them, so that
 * nobody need be sent a message about each. */
typedef struct {
    int64_t earlier;     /* how many came before it */
    PlayerKey first_for; /* the opponent, if it is the first of them that they played; else 0 */
} Series;

typedef struct {
    EventKind kind;
    PlayerKey player, other;
    Snapshot *match; /* it is not yet published, so a feature may still fill in its own members */
    const struct TournamentRecord *tournament;
    const char *signed_out;  /* the hash of a token that its player has ended; else NULL */
    bool ends_all_others;    /* with one of their tokens, the player has ended all the rest */
    const char *former_name; /* after a rename, a removal or a new title; else NULL */
    /* Of a revision. */
    bool is_annulment;    /* and not a correction, which an annulled match may still get */
    const Series *series; /* NULL if its request was for this match alone */
} Event;

#endif
