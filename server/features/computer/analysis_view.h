/* The engine's opinion of a position, on the wire. */
#ifndef MORPION_SERVER_FEATURES_COMPUTER_ANALYSIS_VIEW_H
#define MORPION_SERVER_FEATURES_COMPUTER_ANALYSIS_VIEW_H

#include "common/buffer.h"
#include "rules/engine/engine.h"
#include "rules/match.h"

/* A position whose game is over has an analysis without candidates. */
void analysis_emit(Buffer *out, const Match *position, const EngineAnalysis *analysis);

/* For four decimal places: rounding must not make a guess look like a proof. */
double analysis_shown_value(double value);

#endif
