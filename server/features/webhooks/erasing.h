/* A message is written when its event happens, and may then wait for days. So it must lose whatever
 * is erased meanwhile. It is still sent, under the same id, and all else in it stays as it was.
 *
 * One that holds a note or a title has the id of its match or tournament as its `subject`, and is
 * found by that. A name may be in any message, so a removal reads them all. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_ERASING_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_ERASING_H

#include "server/site/commit/txn.h"

void erasing_follow_notes(Txn *txn, const Event *event);

void erasing_follow_title(Txn *txn, const Event *event);
bool erasing_replace_titles(Txn *txn, Work *work);

void erasing_follow_removal(Txn *txn, const Event *event);
bool erasing_replace_names(Txn *txn, Work *work);
bool erasing_is_removing(Store *store, PlayerKey player);

#endif
