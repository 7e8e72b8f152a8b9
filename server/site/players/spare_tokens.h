/* The further tokens that a class list gives each time it is sent again. Most are never handed out,
 * so an account keeps only its latest few. One that is used stops being a spare. */
#ifndef MORPION_SERVER_SITE_PLAYERS_SPARE_TOKENS_H
#define MORPION_SERVER_SITE_PLAYERS_SPARE_TOKENS_H

#include "server/site/commit/txn.h"

/* Just before one more is stored. */
void spare_tokens_make_room(Txn *txn, const Person *person);

/* The identity's token has been used, and so is no longer a spare. */
void spare_tokens_keep(Txn *txn, const Identity *identity);
/* The same from any thread. It queues a write, for which nobody waits. If that is lost, the token
 * is still a spare at its next use. */
void spare_tokens_note_use(Site *site, Identity *identity);

#endif
