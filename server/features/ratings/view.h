/* Ratings on the wire. */
#ifndef MORPION_SERVER_FEATURES_RATINGS_VIEW_H
#define MORPION_SERVER_FEATURES_RATINGS_VIEW_H

#include "common/buffer.h"
#include "server/features/ratings/ranks.h"
#include "server/features/ratings/store.h"

/* Adds members to the score that is being written. */
void rating_emit(Buffer *out, Rating rating);
/* Each is a whole item of its list. */
void rating_emit_leader(Buffer *out, const Leader *leader, int64_t rank);
void rating_emit_point(Buffer *out, const RatingPoint *point);
/* A whole answer. */
void rating_emit_rank(Buffer *out, Rank rank);

#endif
