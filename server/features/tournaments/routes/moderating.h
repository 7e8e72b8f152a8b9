/* What moderators and the admin do to a tournament, and putting it in the log of moderation. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_MODERATING_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_ROUTES_MODERATING_H

#include "server/features/tournaments/store/records.h"
#include "server/site/calls/call.h"

/* What a PATCH does to the title: see titles.h. */
typedef struct {
    char old_name[sizeof((TournamentRecord *)0)->name];
    bool is_by_moderator; /* and not by an organiser, who may happen to be one */
    bool renames, toggles_hidden;
} TitleChange;

/* Reads the body's `name` and `hidden`, and writes nothing. False has set the problem. Whether
 * somebody who is not `is_by_moderator` runs the tournament is left for the caller to check. */
bool title_change_read(Call *call, Store *store, const TournamentRecord *tournament,
                       TitleChange *change);
/* After the request's other changes. */
void title_change_save(Call *call, Txn *txn, int64_t tournament, const TitleChange *change);

/* Does a request's deed to the tournament that the path names. If the admin has changed anything by
 * it, that is logged as below. */
typedef void (*TournamentDeed)(Call *call, Txn *txn, TournamentRecord *tournament);
void tournament_do(Call *call, Txn *txn, const char *verb, TournamentDeed deed);

/* For a request that has changed the tournament as its organisers may. If that was the admin's, it
 * is logged. The verb is a word such as "cancel", and `match_id` may be NULL. */
void tournament_log_running(Call *call, Txn *txn, const TournamentRecord *tournament,
                            const char *verb, const char *match_id);

#endif
