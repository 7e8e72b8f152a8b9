/* Who each row of a class list is, among the people whom the event's organisers know. It only
 * reads, and may be slow, so it belongs on a reader's thread. */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_RECOGNITION_H
#define MORPION_SERVER_FEATURES_ROSTERS_RECOGNITION_H

#include "server/features/class_lists/class_list.h"
#include "server/features/rosters/known_people.h"

typedef enum { BY_NOTHING, BY_PLAYER_ID, BY_EXTERNAL_ID, BY_LABEL, BY_PLAYER_NAME } RecognisedBy;

typedef struct {
    PlayerKey player; /* 0 for somebody new. No two rows have the same */
    RecognisedBy by;
    const KnownEntry *entry; /* NULL if they are on no roster */
    const KnownEntry *here;  /* their entry on this event's roster, or NULL */
    const KnownEntry
        *namesake; /* of somebody new: one who has their label, and is not taken for them */
} Recognised;

typedef struct {
    const ClassList *list;
    PlayerKey actor;   /* or TOURNAMENT_ADMIN */
    bool relabel;      /* an id keeps its account, whatever label it now has */
    bool new_accounts; /* only those whom this event's roster made are known, so a retry is safe */
    /* Nobody is to be entered. So a row that cannot be placed is simply nobody, unless it is at
     * odds with this event's own roster. */
    bool is_only_looking;
    int64_t source; /* the event whose roster the list is, or 0 */

    Recognised *rows; /* one for each of the list's */
    KnownPeople known;
} Recognition;

/* Its last two members start as zeroes. It may be made again, and needs
 * recognition_free either way. A problem is that of a row. */
bool recognition_make(Store *store, const TournamentRecord *tournament, Recognition *recognition,
                      Problem *problem);
void recognition_free(Recognition *recognition);

#endif
