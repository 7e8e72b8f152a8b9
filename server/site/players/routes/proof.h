/* What a stolen token must not be able to do needs the player's password too, if they have one. */
#ifndef MORPION_SERVER_SITE_PLAYERS_ROUTES_PROOF_H
#define MORPION_SERVER_SITE_PLAYERS_ROUTES_PROOF_H

#include "server/site/calls/call.h"

/* Checks the body's `current_password`, as a guess. It replaces the call's state. */
void proof_check_password(Call *call, Step then);
/* For the write that follows: loads the caller, and refuses if their password has changed since. */
bool proof_load_caller(Call *call, Store *store, PlayerRecord *player);
/* The 403 for a wrong one. Returns false. */
bool proof_refuse(Call *call);

#endif
