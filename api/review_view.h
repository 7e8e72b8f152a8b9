/* A review on the wire. */
#ifndef MORPION_API_REVIEW_VIEW_H
#define MORPION_API_REVIEW_VIEW_H

#include "common/buffer.h"
#include "db/reviews.h"

/* The review must have a verdict for each of the match's moves. */
void review_emit(Buffer *out, const MatchRecord *record, const Review *review);

#endif
