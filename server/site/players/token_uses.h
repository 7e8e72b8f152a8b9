/* When each token was last used, to the hour.
 *
 * A request only compares the hour with that of its cached identity. The first in a new hour adds
 * its token to a list in memory, and nobody waits for that to be stored. As an hour begins, every
 * token in use comes at once. So the list has only one write queued at a time, for a few tokens,
 * which takes its turn like one player's requests. What a crash loses is not made up. */
#ifndef MORPION_SERVER_SITE_PLAYERS_TOKEN_USES_H
#define MORPION_SERVER_SITE_PLAYERS_TOKEN_USES_H

#include "server/site/state/reading.h"

static inline int64_t token_uses_hour_of(int64_t time_at) {
    enum { HOUR_MS = 60 * 60 * 1000 };
    return time_at - time_at % HOUR_MS;
}

/* Whether this is its first use in the present hour. It takes NULL. */
static inline bool token_uses_is_new(const Site *site, const Identity *identity) {
    return identity &&
           identity->last_used_at < token_uses_hour_of(calendar_now_at(&site->calendar));
}

/* For any thread. */
void token_uses_note(Site *site, Identity *identity);

#endif
