#include "db/changes.h"

#include <sys/param.h>

#include "db/rows.h"

const Table CHANGES = {"changes", COLUMNS({"match_pk"}, {"number"})};
const Table CHANGE_OFFSETS = {"change_offsets",
                              COLUMNS({"after_number", MEMBER(ChangeOffset, after), KEY},
                                      {"amount", MEMBER(ChangeOffset, amount)})};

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
    ROWS_COLLECT(rows_query(store, &CHANGE_OFFSETS,
                            "SELECT {columns} FROM change_offsets ORDER BY after_number", NO_ARGS),
                 &offsets);
    return offsets;
}

int64_t change_shown(ChangeOffsets offsets, int64_t number) {
    int64_t amount = 0;
    for (size_t i = 0; i < offsets.count && offsets.items[i].after < MAX(number, 1); i++)
        amount = offsets.items[i].amount;
    return number + amount;
}

/* The offset that applies to whatever comes after `change`. Before the first, it adds nothing. */
static ChangeOffset offset_at(ChangeOffsets offsets, int64_t change) {
    for (size_t i = offsets.count; i-- > 0;)
        if (!offsets.items[i].after || change > change_shown(offsets, offsets.items[i].after))
            return offsets.items[i];
    return (ChangeOffset){0};
}

int64_t change_stored(ChangeOffsets offsets, int64_t change) {
    ChangeOffset offset = offset_at(offsets, change);
    return MAX(change - offset.amount, offset.after);
}

bool change_is_undone(ChangeOffsets offsets, int64_t change) {
    ChangeOffset offset = offset_at(offsets, change);
    return offset.after && change - offset.amount <= offset.after;
}

/* The highest `change` that has been given, or skipped by a restore. */
static int64_t highest_shown(Store *store) {
    return store_last_change(store) +
           sql_scalar(store, "SELECT max(amount) FROM change_offsets", NO_ARGS, 0);
}

void store_lift_new_changes(Store *store, int64_t floor) {
    int64_t last = store_last_change(store), highest = highest_shown(store);
    rows_write(store, &CHANGE_OFFSETS, "{upsert}",
               &(ChangeOffset){last, MAX(floor, highest + 1) - last}, NO_ARGS);
}

void store_lift_all_changes(Store *store) {
    ChangeOffset for_all = {0, highest_shown(store)};
    sql_write(store, "DELETE FROM change_offsets", NO_ARGS);
    rows_write(store, &CHANGE_OFFSETS, "{insert}", &for_all, NO_ARGS);
}
