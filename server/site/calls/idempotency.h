/* The Idempotency-Key header, for routes that create something. Each runs on the writer, so a
 * receipt is committed with what it is for. */
#ifndef MORPION_SERVER_SITE_CALLS_IDEMPOTENCY_H
#define MORPION_SERVER_SITE_CALLS_IDEMPOTENCY_H

#include "server/base/secrets.h"
#include "server/site/calls/call.h"

/* Whether the request must not be carried out, because its key has been used. Then either the
 * problem is set, or the call has the first status, and its receipt names the first resource. */
bool idempotency_is_repeat(Call *call, Txn *txn);
/* After that, once the request has succeeded. */
void idempotency_keep(Call *call, Txn *txn, const char *resource);

/* The same for a route that makes a token, which is never stored: a repeat works it out again
 * from the caller's own. So `token` is set either way, and a repeat sets `owner`. Its receipt
 * is kept with a NULL `resource`. */
bool idempotency_is_token_repeat(Call *call, Txn *txn, char token[TOKEN_SIZE], PlayerRecord *owner);

#endif
