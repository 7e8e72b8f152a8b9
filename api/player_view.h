/* Players and their scores on the wire. */
#ifndef MORPION_API_PLAYER_VIEW_H
#define MORPION_API_PLAYER_VIEW_H

#include "common/buffer.h"
#include "db/records.h"

/* Each writes members into an object that the caller opens and closes. */

/* `scores` has one for each game, in the games' order. */
void player_emit(Buffer *out, const PlayerRecord *player, const Score *scores);
void player_emit_tally(Buffer *out, Tally tally);

/* A whole item of the leaderboard. */
void player_emit_leader(Buffer *out, const Leader *leader, int64_t rank);

void player_emit_rating_point(Buffer *out, const char *match, int64_t at, Rating rating);

#endif
