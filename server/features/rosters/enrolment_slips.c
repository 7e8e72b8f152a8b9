#include "server/features/rosters/enrolment_slips.h"

#include <stdlib.h>
#include <sys/param.h>

#include "server/features/tournaments/store/nominees.h"

void enrolment_make_slips(Enrolment *enrolment, const char *tournament_id, const char *host,
                          const char *scheme, bool with_qr) {
    for (int i = 0; i < enrolment->recognition.list->count; i++) {
        Enrollee *enrollee = &enrolment->enrollees[i];
        if (!enrollee->gets_slip)
            continue;
        enrollee->slip = slip_new(tournament_id);
        enrollee->link = slip_link(&enrollee->slip, host, scheme);
        if (with_qr)
            enrollee->qr = slip_qr(enrollee->link.data);
    }
}

void enrolment_store_slips(Txn *txn, const TournamentRecord *tournament, Enrolment *enrolment,
                           int first) {
    Enrollee *enrollees = enrolment->enrollees + first;
    int count = MIN(SLIPS_AT_ONCE, enrolment->recognition.list->count - first);
    PlayerKey players[SLIPS_AT_ONCE] = {0};
    for (int i = 0; i < count; i++)
        players[i] = enrollees[i].player.person.key;
    /* A pupil may have set a password since the plan was made. */
    Nominees now = store_load_nominees(txn->store, tournament, enrolment->recognition.actor,
                                       &(PlayerKeys){players, count});
    for (int i = 0; i < now.count; i++) {
        Enrollee *enrollee = &enrollees[i];
        if (!enrollee_has_slip(enrollee))
            continue;
        enrollee->refusal =
            slip_refusal(&now.items[i].player, true, now.items[i].blocks_organisers);
        enrollee->gets_slip = enrollee->refusal == SLIP_ALLOWED;
        /* The first is no spare: it is the likeliest to have been printed. */
        if (enrollee->gets_slip)
            slip_store(txn, &enrollee->slip, &enrollee->player.person,
                       enrollee->status != ENROLLED_NEW);
    }
    free(now.items);
}

int enrolment_next_slip(const Enrolment *enrolment, int first) {
    int count = enrolment->recognition.list->count, place = MIN(first, count);
    while (place < count && !enrollee_has_slip(&enrolment->enrollees[place]))
        place++;
    return place;
}
