/* Recovery codes. A player has one at most, which is shown once and stored as a hash. With their
 * name it lets them back in as a moderator's recovery would, and is then used up.
 *
 * Whoever has had the account for a while may have made one. So a code ends with everything by
 * which its owner takes the account back: a new password, any recovery, and a new slip. Where there
 * is no password a token alone can make one, so there it also ends when some other token throws
 * devices out. Signing out leaves it, since it is the way back in. */
#ifndef MORPION_SERVER_SITE_PLAYERS_RECOVERY_H
#define MORPION_SERVER_SITE_PLAYERS_RECOVERY_H

#include "server/site/commit/txn.h"
#include "server/site/players/codes.h"

/* In place of any that they had. `maker_hash` is that of the token which asks. */
Code recovery_make_code(Txn *txn, const Person *person, const char *maker_hash);
bool recovery_code_fits(Store *store, const Person *person, const Code *code);

/* Just before the token of `token_hash` ends others. */
void recovery_end_doubtful_code(Txn *txn, PlayerKey player, const char *token_hash);
void recovery_end_code(Txn *txn, const Event *event);

#endif
