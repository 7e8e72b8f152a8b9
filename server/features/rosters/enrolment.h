/* Entering a class list. All of it is planned first, by reading alone, so that a fault in any row
 * changes nothing and a dry run needs no writer. */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_ENROLMENT_H
#define MORPION_SERVER_FEATURES_ROSTERS_ENROLMENT_H

#include "server/base/secrets.h"
#include "server/features/class_lists/class_list.h"
#include "server/features/rosters/roster_names.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* What becomes of a row. */
typedef enum {
    ENROLLED_NEW,
    ENROLLED_EXISTING, /* an account that is entered now */
    ENROLLED_ALREADY,
    ENROLLED_NOT_YOURS,
    ENROLLED_WITHDRAWN,
    ENROLLED_REMOVED,
} EnrolmentStatus;

typedef struct {
    const ClassRow *row;
    EnrolmentStatus status;
    PlayerRecord player;          /* a new one has at most its name until it is made */
    const RosterEntry *entry;     /* from an earlier list, or NULL */
    const Likenesses *likenesses; /* of a new one's name, if it has one */
    bool gets_token;
    char token[TOKEN_SIZE]; /* "" until it is made */
} Enrollee;

typedef struct {
    const ClassList *list;
    PlayerKey actor; /* or TOURNAMENT_ADMIN */
    bool names_are_public;

    RosterNames names; /* kept from one plan to the next */
    RosterEntries earlier;
    Enrollee *enrollees; /* one for each row */
    int new_count;
} Enrolment;

/* It may be planned again, and needs enrolment_free either way. */
bool enrolment_plan(Store *store, const TournamentRecord *tournament, int64_t now_at,
                    Enrolment *enrolment, Problem *problem);
/* In the transaction of its plan. */
void enrolment_apply(Txn *txn, const TournamentRecord *tournament, Enrolment *enrolment);
void enrolment_free(Enrolment *enrolment);

#endif
