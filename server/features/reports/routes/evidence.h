/* What a moderator needs in order to judge a report. It is read afresh each time, so it shows what
 * has been done about it, and keeps no copy of a text that has been erased. */
#ifndef MORPION_SERVER_FEATURES_REPORTS_ROUTES_EVIDENCE_H
#define MORPION_SERVER_FEATURES_REPORTS_ROUTES_EVIDENCE_H

#include "server/features/reports/store.h"
#include "server/site/calls/call.h"

/* Adds the member `evidence` to the call's `out`, or sets the problem. */
void evidence_emit(Call *call, Reading *reading, const Report *report);

#endif
