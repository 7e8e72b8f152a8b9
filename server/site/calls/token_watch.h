/* A token is checked when its request arrives, but a long answer outlasts that. So each stream and
 * long poll watches its token, and tells nothing more once the token has ended or its player is
 * suspended, on whichever server that was done. */
#ifndef MORPION_SERVER_SITE_CALLS_TOKEN_WATCH_H
#define MORPION_SERVER_SITE_CALLS_TOKEN_WATCH_H

#include "server/site/calls/call.h"

typedef struct TokenWatch TokenWatch;

/* `on_verdict` is called whenever a doubt is settled, either way, and may close the watch. The
 * result is NULL for a call without a player's token. The next three take that too. */
TokenWatch *token_watch_open(Call *call, Step on_verdict);
void token_watch_close(TokenWatch *watch);

/* While this holds, nothing may be sent. A verdict follows soon. */
bool token_watch_is_in_doubt(const TokenWatch *watch);
/* What a new request with the token would be told; NULL for as long as it stands. */
const Problem *token_watch_refusal(const TokenWatch *watch);

/* The same stream, under a watch of its own. When the token ends, an endless stream ends too, and
 * any other is cut, so that it cannot pass for complete. */
HttpStream token_watch_stream(Call *call, const HttpStream *stream);

#endif
