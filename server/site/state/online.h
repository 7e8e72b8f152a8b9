/* Who is waiting for their turn or following their events, on this server or any other. Unlike a
 * Presence it is exact, and can be listed. Any thread may use it. */
#ifndef MORPION_SERVER_SITE_STATE_ONLINE_H
#define MORPION_SERVER_SITE_STATE_ONLINE_H

#include "common/buffer.h"
#include "rules/match.h"
#include "server/site/state/play_clock.h"

typedef struct Online Online;

Online *online_new(PlayClock *clock);
void online_free(Online *online);

void online_enter(Online *online, PlayerKey player);
void online_leave(Online *online, PlayerKey player);
/* After the server has stood still for long, its connections may be to people who left hours ago.
 * Each counts again once they begin a new wait, or their old one has lasted a few minutes more. */
void online_doubt_everybody(Online *online);

enum { ONLINE_LONGEST_GAP_MS = 30000, ONLINE_MEMORY_MS = 60000 };

/* Whether they are waiting, or were so recently. The gap is ONLINE_LONGEST_GAP_MS at most. */
bool online_has(Online *online, PlayerKey player, int64_t gap_ms);

/* When they last waited at this server, on the play clock. It may be 0 after ONLINE_MEMORY_MS. */
int64_t online_last_wait_ms(Online *online, PlayerKey player, int64_t now_ms);
/* The same for when they last began a wait. */
int64_t online_last_began_ms(Online *online, PlayerKey player);

/* Those whose keys are above `after`, in order. The caller frees them. */
PlayerKey *online_list(Online *online, int64_t gap_ms, PlayerKey after, size_t *count);

/* What other servers should hear next: " KEY" for some who are here, and " -KEY" for some who have
 * gone. It must be asked several times a second. */
void online_write_news(Online *online, Buffer *news);
void online_hear(Online *online, PlayerKey player, bool is_there);

#endif
