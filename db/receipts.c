#include "db/receipts.h"

#include "db/rows.h"

enum { RECEIPT_LIFE_MS = 24 * 60 * 60 * 1000 };

static const Column RECEIPT_COLUMNS[] = {
    {"player", MEMBER(Receipt, player), KEY | WRITE_ONLY},
    {"request_key", MEMBER(Receipt, request_key), KEY | WRITE_ONLY},
    {"fingerprint", MEMBER(Receipt, fingerprint)},
    {"status", MEMBER(Receipt, status)},
    {"resource", MEMBER(Receipt, resource)},
    {"created_at", .value = "$1"},
    {0},
};
const Table RECEIPTS = {"receipts", RECEIPT_COLUMNS};

bool store_load_receipt(Store *store, Receipt *receipt, int64_t now_at) {
    SqlRows rows = rows_query(
        store, &RECEIPTS,
        "SELECT {columns} FROM receipts WHERE player = $1 AND request_key = $2 AND created_at > $3",
        ARGS(INT(receipt->player), TEXT(receipt->request_key), INT(now_at - RECEIPT_LIFE_MS)));
    return rows_first(rows, receipt);
}

void store_add_receipt(Store *store, const Receipt *receipt, int64_t now_at) {
    sql_write(store,
              "DELETE FROM receipts WHERE (player, request_key) IN (SELECT player, request_key"
              " FROM receipts WHERE created_at <= $1 ORDER BY created_at LIMIT 16)",
              ARGS(INT(now_at - RECEIPT_LIFE_MS)));
    rows_write(store, &RECEIPTS, "{upsert}", receipt, ARGS(INT(now_at)));
}
