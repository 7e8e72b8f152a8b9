/* A review on the wire. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_REVIEW_VIEW_H
#define MORPION_SERVER_FEATURES_COMPUTER_REVIEW_VIEW_H

#include "common/buffer.h"
#include "server/features/computer/store.h"

/* The review must have a verdict for each of the match's moves. */
void review_emit(Buffer *out, const MatchRecord *record, const Review *review);

#endif
