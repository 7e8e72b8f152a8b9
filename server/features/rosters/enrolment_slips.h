/* The slips of a class list. They are half of what a list stores, and all over two indexes, so
 * those of a long one are stored a few at a time, with moves in between. If that is cut short, the
 * list is entered and no answer is given. That is the same as an answer that is lost, and sending
 * the list again mends both. */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_ENROLMENT_SLIPS_H
#define MORPION_SERVER_FEATURES_ROSTERS_ENROLMENT_SLIPS_H

#include "server/features/rosters/enrolment.h"

enum { SLIPS_AT_ONCE = 64 };

/* On a reader, after enrolment_prepare. `host` and `scheme` are as for slip_link. */
void enrolment_make_slips(Enrolment *enrolment, const char *tournament_id, const char *host,
                          const char *scheme, bool with_qr);
/* After enrolment_apply: those of SLIPS_AT_ONCE rows, from the one at `first`. */
void enrolment_store_slips(Txn *txn, const TournamentRecord *tournament, Enrolment *enrolment,
                           int first);
/* The place of the first row from `first` on that has one; or else the number of rows. */
int enrolment_next_slip(const Enrolment *enrolment, int first);

/* Both the reader and the writer must have allowed it. */
static inline bool enrollee_has_slip(const Enrollee *enrollee) {
    return enrollee->gets_slip && *enrollee->slip.token;
}

#endif
