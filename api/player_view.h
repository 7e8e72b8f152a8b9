/* Players' scores on the wire. */
#ifndef MORPION_API_PLAYER_VIEW_H
#define MORPION_API_PLAYER_VIEW_H

#include "common/buffer.h"
#include "db/records.h"

/* Writes members into an object that the caller opens and closes. */

void player_emit_tally(Buffer *out, Tally tally);

#endif
