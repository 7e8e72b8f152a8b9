/* The `change` of each finished match, by which a copy of the history is kept up to date. A match
 * gets the next number when it finishes, and again whenever its exported record comes to read
 * differently. Writers take turns, so whoever asks for all above the last that they saw misses
 * none.
 *
 * What is shown is the stored number plus an offset, which is 0 until a backup is restored. From
 * then on, new numbers get an offset that lifts them above all that the restore undid. The records
 * from the backup keep what they showed, so a copy that is no newer than the backup simply goes on.
 *
 * A copy that is newer may hold a correction or a name that is undone, and nothing says in which
 * records. So once such a copy asks, all records are lifted, and it gets them all again. */
#ifndef MORPION_DB_CHANGES_H
#define MORPION_DB_CHANGES_H

#include "db/store.h"

/* Gives a finished match the next number. */
void store_add_change(Store *store, int64_t match);
/* The highest stored number. */
int64_t store_last_change(Store *store);

/* What is added to the stored numbers above `after`, until the next offset takes over. */
typedef struct {
    int64_t after, amount;
} ChangeOffset;

typedef struct {
    ChangeOffset *items; /* rising; the caller frees it */
    size_t count;
} ChangeOffsets;

ChangeOffsets store_load_change_offsets(Store *store);

/* For the number 0, it gives one that is below every `change` that is shown. */
int64_t change_shown(ChangeOffsets offsets, int64_t number);
/* The stored number after which to read, for all that is shown above `change`. */
int64_t change_stored(ChangeOffsets offsets, int64_t change);
/* Whether it was given in the time that a restore undid, and not all records are lifted yet. */
bool change_is_undone(ChangeOffsets offsets, int64_t change);

/* After a restore. New changes will be shown above `floor`. */
void store_lift_new_changes(Store *store, int64_t floor);
/* Every record will be shown above all that have been given. */
void store_lift_all_changes(Store *store);

#endif
