/* Whether a notice is still true, and what it has to say. This is worked out from the site as it is
 * at the moment of sending, so no event has to take a notice back. */
#ifndef MORPION_SERVER_FEATURES_PUSH_NEWS_H
#define MORPION_SERVER_FEATURES_PUSH_NEWS_H

#include "server/features/push/store.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

enum { NEWS_LIFE_MS = 24 * 3600 * 1000, ROUND_WARNING_MS = 5 * 60 * 1000 };

typedef struct {
    NoticeKind kind;
    PlayerKey player;
    const MatchRecord *match;    /* it lasts as long as the transaction */
    TournamentRecord tournament; /* if there is no match */
    /* Who invites, offers or declines; or else the organiser, or the first of the opponents. It has
     * no key if a match ended with nobody on the other side. */
    Person other;
    bool is_own_pace; /* it can come only once for each of the player's own moves */
    int64_t left_ms;  /* for how long it will be of use */
    bool is_urgent;
} News;

/* False if it is stale, is the player's own act, or is stopped by the gate. */
bool news_read(Txn *txn, const Notice *notice, PlayerKey player, News *news);

/* On the play clock, when the side to move should be warned that its time is running out; or 0 if
 * this turn needs no warning. */
int64_t news_low_clock_ms(const Txn *txn, const MatchRecord *record);
/* Whether a match's clock is of an hour or more. Its players are not expected to sit by it. */
bool news_has_long_clock(const Match *match);

/* When a round begins that its entrants must come to; or 0. */
int64_t news_next_round_at(const TournamentRecord *tournament);

#endif
