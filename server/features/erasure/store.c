#include "server/features/erasure/store.h"

#include "db/sql.h"

void store_save_notes(Store *store, const MatchRecord *record) {
    const char *correction_note = record->correction.note;
    sql_write_one(store, "UPDATE matches SET note = $2, correction_note = $3 WHERE pk = $1",
                  ARGS(INT(record->key), TEXT(record->note ? record->note : ""),
                       TEXT(correction_note ? correction_note : "")));
}
