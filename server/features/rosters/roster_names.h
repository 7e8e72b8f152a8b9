/* The names that a class list gives to its new accounts. Choosing one is slow, so the first plan
 * does that on a reader's thread, and the writer's only makes sure that it is still free. */
#ifndef MORPION_SERVER_FEATURES_ROSTERS_ROSTER_NAMES_H
#define MORPION_SERVER_FEATURES_ROSTERS_ROSTER_NAMES_H

#include "server/features/class_lists/class_list.h"
#include "server/site/players/look_alikes.h"

typedef struct {
    char text[NAME_TEXT_SIZE]; /* "" leaves the account a guest */
    NameForms forms;
} RosterName;

/* All zeroes is empty. */
typedef struct {
    RosterName *chosen[CLASS_LIST_MAX_ROWS]; /* by place in the list; NULL until it is asked for */
    json_t *likenesses;                      /* of those, as its keys */
    PlayerKey next_key;                      /* the site's at the first plan, as is the next */
    int64_t renames;
    bool may_be_taken; /* since then */
} RosterNames;

/* Before each plan, in its transaction. If they may be taken, all must be asked after again. */
void roster_names_prepare(RosterNames *names, Store *store);
/* One that is free, and like no other of the list. It lasts until it is asked for again. */
const RosterName *roster_names_choose(RosterNames *names, Store *store, int place,
                                      const char *label);
void roster_names_free(RosterNames *names);

#endif
