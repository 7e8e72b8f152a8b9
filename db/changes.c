#include "db/changes.h"

#include <sys/param.h>

#include "db/sql.h"

const Table CHANGES = {"changes", COLUMNS({"match_pk"}, {"number"})};

#define LAST_CHANGE "SELECT coalesce(max(number), 0) FROM changes"

void store_add_change(Store *store, int64_t match) {
    sql_write(store,
              "INSERT INTO changes VALUES ($1, (" LAST_CHANGE ") + 1)"
              " ON CONFLICT (match_pk) DO UPDATE SET number = excluded.number",
              ARGS(INT(match)));
}

int64_t store_last_change(Store *store) {
    return sql_scalar(store, LAST_CHANGE, NO_ARGS, 0);
}

ChangeOffsets store_load_change_offsets(Store *store) {
    ChangeOffsets offsets = {0};
    sql_integers(
        store, "SELECT last_kept_change, kept_change_offset, change_offset FROM site WHERE pk = 1",
        NO_ARGS, INTO(&offsets.last_kept, &offsets.kept_offset, &offsets.offset));
    return offsets;
}

void store_save_change_offsets(Store *store, ChangeOffsets offsets) {
    sql_write_one(store,
                  "UPDATE site SET last_kept_change = $1, kept_change_offset = $2,"
                  " change_offset = $3 WHERE pk = 1",
                  ARGS(INT(offsets.last_kept), INT(offsets.kept_offset), INT(offsets.offset)));
}

int64_t change_shown(ChangeOffsets offsets, int64_t number) {
    return number + (number <= offsets.last_kept ? offsets.kept_offset : offsets.offset);
}

int64_t change_stored(ChangeOffsets offsets, int64_t change) {
    if (change <= change_shown(offsets, offsets.last_kept))
        return MAX(change - offsets.kept_offset, 0);
    return MAX(change - offsets.offset, offsets.last_kept);
}

bool change_is_undone(ChangeOffsets offsets, int64_t change) {
    return offsets.last_kept && change > change_shown(offsets, offsets.last_kept) &&
           change <= offsets.last_kept + offsets.offset;
}

void store_lift_new_changes(Store *store, int64_t floor) {
    ChangeOffsets before = store_load_change_offsets(store);
    int64_t last = store_last_change(store);
    floor = MAX(floor, last + before.offset + 1);
    /* There is room for two offsets. If an earlier restore still needs both, all are lifted now. */
    if (before.last_kept || !last)
        store_save_change_offsets(store, (ChangeOffsets){0, floor, floor});
    else
        store_save_change_offsets(store, (ChangeOffsets){last, before.offset, floor - last});
}

void store_lift_all_changes(Store *store) {
    int64_t floor = store_last_change(store) + store_load_change_offsets(store).offset;
    store_save_change_offsets(store, (ChangeOffsets){0, floor, floor});
}
