/* A player's choice of who may invite them. The gate (db/gate.h) enforces it. */
#ifndef MORPION_SERVER_SITE_PLAYERS_INVITATIONS_H
#define MORPION_SERVER_SITE_PLAYERS_INVITATIONS_H

#include "api/fields.h"
#include "server/site/commit/txn.h"

/* The one that a request's body has, or else the player's present one. */
InvitationsFrom invitations_read_choice(const json_t *body, const PlayerRecord *player);
/* Whether they may make this choice. False sets the problem. */
bool invitations_check_choice(const PlayerRecord *player, InvitationsFrom choice, Problem *problem);
/* Stores it. The waiting invitations that it rules out then end, as due work. */
void invitations_choose(Txn *txn, PlayerRecord *player, InvitationsFrom choice);

#endif
