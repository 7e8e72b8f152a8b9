/* The names that a player has had. They are kept for one purpose: to be found wherever they were
 * copied, once the player is removed. They are deleted when no feature `is_removing` any more.
 *
 * A name may be an ordinary word, and may pass to somebody else. So it is looked for only in what
 * was written while the player had it, or else about the player since they took it. Otherwise
 * anybody could register as "Cup", leave, and so cut that word out of every title on the site. */
#ifndef MORPION_SERVER_FEATURES_ERASURE_FORMER_NAMES_H
#define MORPION_SERVER_FEATURES_ERASURE_FORMER_NAMES_H

#include "server/features/erasure/store.h"
#include "server/site/commit/txn.h"

/* At a rename or a removal. Of too many, the one that they had for the shortest time goes. */
void former_names_note(Txn *txn, const Event *event);

static inline bool former_name_was_theirs(const FormerName *name, int64_t at) {
    return name->since_at <= at && at <= name->until_at;
}

typedef struct {
    int64_t written_at;
    bool is_about_them; /* as a report of them is, or a note in their match */
} Writing;

/* A copy of the text without the names (api/name_in_text.h), which the caller frees. NULL if it has
 * none of them, or is NULL itself. */
char *former_names_take_out(const FormerNames *names, const char *text, Writing writing);

#endif
