/* A match's JSON. Most of it is written once for each version, and then copied. */
#ifndef MORPION_SERVER_SITE_CALLS_MATCH_JSON_H
#define MORPION_SERVER_SITE_CALLS_MATCH_JSON_H

#include "api/match_view.h"
#include "server/site/calls/call.h"

Viewpoint call_viewpoint(const Call *call);
/* Adds a match as the caller sees it now. */
void call_emit_match(const Call *call, Buffer *out, Snapshot *match);
/* For an ETag. The version would not do: a player's new name changes the text too. */
uint64_t match_json_digest(Snapshot *match);

#endif
