#include "db/recovery_codes.h"

#include "db/rows.h"

static const Column COLUMNS_OF_CODE[] = {
    {"player", MEMBER(RecoveryCode, player), KEY},
    {"hash", MEMBER(RecoveryCode, hash)},
    {"maker", MEMBER(RecoveryCode, maker)},
    {"created_at", MEMBER(RecoveryCode, created_at)},
    {0},
};
const Table RECOVERY_CODES = {"recovery_codes", COLUMNS_OF_CODE};

bool store_load_recovery_code(Store *store, PlayerKey player, RecoveryCode *code) {
    return rows_first(rows_query(store, &RECOVERY_CODES,
                                 "SELECT {columns} FROM recovery_codes WHERE player = $1",
                                 ARGS(INT(player))),
                      code);
}

void store_save_recovery_code(Store *store, const RecoveryCode *code) {
    rows_write(store, &RECOVERY_CODES, "{upsert}", code, NO_ARGS);
}

void store_remove_recovery_code(Store *store, PlayerKey player) {
    sql_write(store, "DELETE FROM recovery_codes WHERE player = $1", ARGS(INT(player)));
}
