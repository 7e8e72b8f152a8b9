/* The engine's opinion of a position or of a whole match, on the wire. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_VIEW_H
#define MORPION_SERVER_FEATURES_COMPUTER_VIEW_H

#include "common/buffer.h"
#include "db/records.h"
#include "server/features/computer/verdicts.h"

/* A position whose game is over has an analysis without candidates. */
void analysis_emit(Buffer *out, const Match *position, const EngineAnalysis *analysis);
/* The review must have a verdict for each of the match's moves. */
void review_emit(Buffer *out, const MatchRecord *record, const Review *review);

#endif
