/* Entering a class list. All of it is planned first, by reading alone, so that a fault in any row
 * changes nothing and a dry run needs no writer.
 *
 * The writer has a few microseconds for each row, since moves wait behind it. So whatever is slow
 * is prepared on a reader: who each row is, the names of new accounts, and their slips. The writer
 * makes sure that this still holds, plans again in a few queries, and stores it. */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_ENROLMENT_H
#define MORPION_SERVER_FEATURES_ROSTERS_ENROLMENT_H

#include "server/features/rosters/recognition.h"
#include "server/features/rosters/roster_names.h"
#include "server/features/slips/slip.h"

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
    const Recognised *recognised;
    RosterEntry entry; /* as it is to be stored; its texts are the row's, or an earlier entry's */

    EnrolmentStatus status;
    PlayerRecord player;    /* a new one has at most its name until it is made */
    const NameForms *forms; /* of a new one's name, if it has one */

    SlipRefusal refusal; /* of one who would otherwise have a slip */
    bool gets_slip;
    Slip slip; /* all zeroes until it is made, as are the next two */
    Buffer link, qr;
} Enrollee;

typedef struct {
    Recognition recognition;
    bool names_are_public;

    RosterNames names;
    Enrollee *enrollees; /* one for each row */
    int new_count;
} Enrolment;

/* On a reader. It also plans. It may be done again, and needs enrolment_free either way. */
bool enrolment_prepare(Store *store, const TournamentRecord *tournament, int64_t now_at,
                       Enrolment *enrolment, Problem *problem);
/* Whether no roster that it went by has changed since. */
bool enrolment_is_current(Store *store, const TournamentRecord *tournament,
                          const Enrolment *enrolment);
/* For one that is current. It is quick unless roster_names_prepare says that names may be taken. */
bool enrolment_plan(Store *store, const TournamentRecord *tournament, int64_t now_at,
                    Enrolment *enrolment, Problem *problem);
/* In the transaction of its plan. It stores all but the slips. */
void enrolment_apply(Txn *txn, const TournamentRecord *tournament, Enrolment *enrolment);
void enrolment_free(Enrolment *enrolment);

/* Whether the sender has `may_enrol`, or runs the event with a creator who has. */
bool enrolment_is_trusted(Store *store, const TournamentRecord *tournament,
                          const PlayerRecord *sender);

#endif
