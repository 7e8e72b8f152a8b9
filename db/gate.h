/* The one gate: who may be told anything, whose offers stand, and who may reach whom. Routes,
 * lists, due work and webhooks all ask here, at the moment when they act. So it says no from the
 * very commit of a suspension or a block, however long the tidying up may take.
 *
 * Each question is written once, as SQL, so that a query over many rows can ask it too. The
 * arguments of these macros are SQL. Through its Schema, a feature adds those whom it keeps apart,
 * and says who is in the circle of a player who takes invitations only from some. */
#ifndef MORPION_DB_GATE_H
#define MORPION_DB_GATE_H

#include "db/records.h"
#include "db/schema.h"

/* In order: each may do no more than the one before. */
typedef enum {
    STANDING_PRESENT,    /* they have a full token, or are the computer */
    STANDING_SIGNED_OUT, /* they have none, but a password or a recovery code */
    STANDING_LOCKED_OUT, /* they have neither */
    STANDING_SUSPENDED,
    STANDING_REMOVED,
} PlayerStanding;

/* clang-format off */
#define SQL_STANDING(player) \
    "(SELECT CASE WHEN deleted = 1 THEN {STANDING_REMOVED}" \
    " WHEN suspended = 1 THEN {STANDING_SUSPENDED}" \
    " WHEN computer_level > 0 OR (SELECT 1 FROM tokens WHERE player = asked.pk" \
    " AND events_only = 0 ORDER BY created_at LIMIT 1) = 1 THEN {STANDING_PRESENT}" \
    " WHEN password_hash <> '' OR (SELECT 1 FROM recovery_codes WHERE player = asked.pk) = 1" \
    " THEN {STANDING_SIGNED_OUT} ELSE {STANDING_LOCKED_OUT} END" \
    " FROM players asked WHERE asked.pk = " player ")"
/* Whether the player's `invitations_from` lets the other invite them to anything. A choice for
 * which no feature has a Circle lets nobody in. */
#define SQL_WELCOMES(player, other) \
    "(SELECT invitee.pk = sender.pk OR CASE invitee.invitations_from" \
    " WHEN {INVITATIONS_FROM_ANYBODY} THEN TRUE{CIRCLES} ELSE FALSE END" \
    " FROM players invitee" THEN_JOIN "players sender" \
    " WHERE invitee.pk = " player " AND sender.pk = " other ")"
/* clang-format on */
#define SQL_IS_PRESENT(player) SQL_STANDING(player) " = {STANDING_PRESENT}"
#define SQL_MAY_HEAR(player) SQL_STANDING(player) " < {STANDING_SUSPENDED}"
#define SQL_NO_BLOCK_BETWEEN(one, other) SQL_ADMITS(one, other) " AND " SQL_ADMITS(other, one)

PlayerStanding store_standing(Store *store, PlayerKey player);

/* Only then may anybody take up what they have on offer. */
static inline bool store_is_present(Store *store, PlayerKey player) {
    return store_standing(store, player) == STANDING_PRESENT;
}

/* Whether they could ever accept an invitation, without the admin's help. */
static inline bool store_may_be_invited(Store *store, PlayerKey player) {
    return store_standing(store, player) <= STANDING_SIGNED_OUT;
}

/* For what is sent without a token's asking. A token is refused by itself once this is false. */
static inline bool store_may_hear(Store *store, PlayerKey player) {
    return store_standing(store, player) < STANDING_SUSPENDED;
}

/* Why one player may not invite or join another. */
typedef enum {
    BARRIER_NONE,
    BARRIER_OWN_BLOCK,
    BARRIER_THEIR_BLOCK,
    BARRIER_CUT_OFF,   /* the other may not be invited at all */
    BARRIER_UNWELCOME, /* the other's `invitations_from` leaves them out */
} Barrier;

/* The first of those that holds. */
Barrier store_barrier(Store *store, PlayerKey from, PlayerKey to);
/* The same for a seat that the match's creator has reserved. Somebody with whom a player has just
 * chosen to play is no stranger, so a prompt rematch is unwelcome only to one who takes nobody's.
 */
Barrier store_barrier_to_seat(Store *store, const MatchRecord *record, PlayerKey to);
/* The same of blocks alone. */
Barrier store_block_between(Store *store, PlayerKey from, PlayerKey to);

/* Somebody who has taken a seat in the match and is not present, or has one reserved and may not be
 * invited; or 0. */
PlayerKey store_find_absentee_in_match(Store *store, int64_t match);
/* Somebody who has a seat reserved in it, and does not take its creator's invitation; or 0. */
PlayerKey store_find_unwilling_in_match(Store *store, const MatchRecord *record);
/* Two players with seats in the match, at least one of them taken, who are kept apart. */
bool store_find_block_in_match(Store *store, int64_t match, PlayerKey *refuser, PlayerKey *refused);

#endif
