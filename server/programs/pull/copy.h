/* A file that holds a site's matches, and the table that each kind of such a file fills in.
 * Throughout this folder, a function that returns false has told the user why. */
#ifndef MORPION_SERVER_PROGRAMS_PULL_COPY_H
#define MORPION_SERVER_PROGRAMS_PULL_COPY_H

#include "api/names.h"
#include "common/buffer.h"
#include "server/programs/pull/record.h"

enum { FILTERS_SIZE = 512 };

/* What it is a copy of. */
typedef struct {
    char site[PULL_ID_SIZE];          /* empty in a new copy */
    char filters[FILTERS_SIZE];       /* as a query, all but the player */
    char player_id[PULL_ID_SIZE];     /* or empty */
    char player_name[NAME_TEXT_SIZE]; /* as it was last asked for, which may be theirs no longer */
    int64_t restored_after;
} Origin;

/* In matches. All but `held` are of this pull alone. */
typedef struct {
    int64_t added, changed, undone, held;
} Tally;

typedef struct Copy Copy;

typedef struct {
    const char *name; /* as --format takes it */
    /* Reads `origin` and `change`, and writes nothing. False if the file is not a copy. */
    bool (*open)(Copy *copy);
    /* Before the first record, and again after a restore. It stores `origin`. With `doubts_all`,
     * each match that it holds stays in doubt until it is added again, in this pull or a later. */
    bool (*begin)(Copy *copy, bool doubts_all);
    /* Records come in rising order of `change`. */
    bool (*add)(Copy *copy, const Record *record);
    /* Puts all that was added on the disk. */
    bool (*save)(Copy *copy);
    /* Once the site has no more: sets aside what is still in doubt, and completes `tally`. */
    bool (*finish)(Copy *copy);
    /* After `open`, even if that failed. What was not saved may be lost. */
    void (*close)(Copy *copy);
} CopyKind;

struct Copy {
    const char *name; /* as the user gave it */
    char *path;       /* without symbolic links */
    int file;         /* which holds the lock */
    bool is_made_now;
    const CopyKind *kind;
    void *state; /* the kind's */

    Origin origin;
    int64_t change; /* of the last record that was added, or 0 */
    Tally tally;
    Buffer undone_place; /* where to find what was set aside, in words */
};

/* Opens the file or makes an empty one, and keeps other pulls out of it. */
bool copy_lock(Copy *copy, const char *name);
/* Also after a failed lock. A file that was made for nothing is removed. */
void copy_unlock(Copy *copy);

/* Each tells the user, and returns false. */
bool copy_refuse(const Copy *copy, const char *why);
bool copy_fail(const Copy *copy, const char *why);

#endif
