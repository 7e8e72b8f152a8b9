/* What one transaction tells the other servers: a line for each change, in order.
 *
 *     move ID VERSION MOVE X_MS O_MS STARTED_MS DRAW_OFFER EXPIRES_AT TIMER_DUE
 *     match ID VERSION      read it again; the version is 0 if it stays the same
 *     player ID KEY CHANGES
 *     online KEY -KEY ...   who has come to this server, and who has gone
 *     looking KEY -KEY ...  the same without hidden tabs
 *
 * An ordinary move carries all that it changes, which spares every other server a query. */
#ifndef MORPION_SERVER_SITE_COMMIT_JOURNAL_ENTRY_H
#define MORPION_SERVER_SITE_COMMIT_JOURNAL_ENTRY_H

#include "common/buffer.h"
#include "db/records.h"
#include "server/site/state/online.h"

/* `before` is NULL for a new match. */
void journal_entry_add_match(Buffer *entry, const MatchRecord *before, const MatchRecord *after);
void journal_entry_add_player(Buffer *entry, const Person *person, unsigned changes);

/* If there is any news of who is here. The kind is "online" or "looking". */
void journal_entry_add_visitors(Buffer *entry, const char *kind, Online *online);

#endif
