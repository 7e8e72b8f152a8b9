/* A request's dates. Each of these is false if it has set the problem. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_DATES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_DATES_H

#include "server/features/tournaments/store/records.h"
#include "server/site/calls/call.h"

/* Before the start. The request has been laid over the record. */
bool dates_check(Call *call, const TournamentRecord *tournament, int64_t now_at);
/* After the start, in a format that takes `ends_at`: gives the record the request's. */
bool dates_read_new_end(Call *call, TournamentRecord *tournament, int64_t now_at);
/* At any time: gives the record the request's `submissions_close_at`, if it has one. */
bool dates_read_close(Call *call, TournamentRecord *tournament, int64_t now_at);

#endif
