/* An answer that may be far larger than memory. Each block is read in a short transaction of its
 * own, and only when the client has taken the last. So a slow client holds one block of memory, and
 * neither a reader nor the database's log. If a read sets the problem, the answer is cut, so that
 * it cannot pass for complete. */
#ifndef MORPION_SERVER_SITE_CALLS_BLOCK_STREAM_H
#define MORPION_SERVER_SITE_CALLS_BLOCK_STREAM_H

#include "server/site/calls/answer.h"

typedef struct {
    void (*read)(Call *call, Reading *reading); /* adds the next block to `out`; it may be empty */
    bool (*is_all_read)(const Call *call);
    size_t block_size; /* of the transport's own buffer */
    size_t size;       /* of the whole, if that is known */
    bool may_be_packed;
} Blocks;

/* It begins with what is in `out`, and frees the call at its end. The call must already hold the
 * memory that it needs: see call_hold_for_client. */
void answer_in_blocks(Call *call, Headers *headers, const Blocks *blocks);

#endif
