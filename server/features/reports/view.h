/* Reports on the wire. Each writes members into an object that the caller opens and closes. */
#ifndef MORPION_SERVER_FEATURES_REPORTS_VIEW_H
#define MORPION_SERVER_FEATURES_REPORTS_VIEW_H

#include "server/features/reports/store.h"

void report_emit_for_moderator(Buffer *out, Store *store, const Report *report);
/* It tells them nothing that they did not know, but that it is closed. */
void report_emit_for_sender(Buffer *out, Store *store, const Report *report);

#endif
