/* Work that outlasts a transaction. It is stored with its cause, so a crash cannot lose it. */
#ifndef MORPION_DB_WORK_H
#define MORPION_DB_WORK_H

#include "db/records.h"
#include "db/store.h"

/* The numbers are stored. */
typedef enum {
    WORK_COMPUTER_TURN, /* of a match; its stage is the ply */
    WORK_PAIRING,       /* of a tournament; its stage is the round before */
    WORK_GAMES, /* of a tournament, whose pairings have needs; its stage is who cancelled it, or 0
                 */
    WORK_LEAVING_TOURNAMENTS, /* of a player; its stage is the last key that is done */
    WORK_LEAVING_MATCHES,     /* likewise */
    WORK_GUESTS,              /* of a tournament; see store_move_guests */
    WORK_REVIEW,              /* of a match; its stage is the player who asked */
    WORK_LADDER,         /* of a tournament; its stage counts the looks that have paired nobody */
    WORK_RATING_HISTORY, /* of the site, before it is served; its stage is the last seq done */
    WORK_WEBHOOK,        /* of a webhook; its stage tells one attempt from the next */
    WORK_REMINDER,       /* of a match; its stage is the ply */
    WORK_OVERDUE,        /* of a tournament; its stage counts the looks for its entrants */
    WORK_RULINGS, /* of a tournament, whose webhooks are to be told; its stage rises with each
                     ruling */
    WORK_KIND_COUNT,
} WorkKind;

typedef struct {
    WorkKind kind;
    int64_t subject, stage;
    int leases; /* how often it has been given to a background job */
    int64_t due_ms;
} Work;

bool store_load_work(Store *store, WorkKind kind, int64_t subject, Work *work);
/* Unless the subject has work of that kind already. */
void store_add_work(Store *store, const Work *work);
/* Adds or replaces it. */
void store_save_work(Store *store, const Work *work);
/* Only if it is still at that stage. */
void store_remove_work(Store *store, const Work *work);

DueList store_list_work(Store *store, size_t limit);
/* Makes all that is leased due at once. */
void store_end_leases(Store *store);

#endif
