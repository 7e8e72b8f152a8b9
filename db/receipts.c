#include "db/receipts.h"

#include "db/sql.h"

enum { RECEIPT_LIFE_MS = 24 * 60 * 60 * 1000 };

bool store_load_receipt(Store *store, Receipt *receipt, int64_t now_at) {
    SqlRows rows = sql_query(
        store,
        "SELECT fingerprint, status, resource FROM receipts"
        " WHERE player = $1 AND request_key = $2 AND created_at > $3",
        ARGS(INT(receipt->player), TEXT(receipt->request_key), INT(now_at - RECEIPT_LIFE_MS)));
    if (!sql_next(&rows))
        return false;
    sql_copy_text(&rows, receipt->fingerprint, sizeof receipt->fingerprint);
    receipt->status = (int)sql_integer(&rows);
    sql_copy_text(&rows, receipt->resource, sizeof receipt->resource);
    sql_finish(&rows);
    return true;
}

void store_add_receipt(Store *store, const Receipt *receipt, int64_t now_at) {
    sql_write(store,
              "DELETE FROM receipts WHERE (player, request_key) IN (SELECT player, request_key"
              " FROM receipts WHERE created_at <= $1 ORDER BY created_at LIMIT 16)",
              ARGS(INT(now_at - RECEIPT_LIFE_MS)));
    sql_write_one(store,
                  "INSERT INTO receipts (player, request_key, fingerprint, status, resource,"
                  " created_at) VALUES ($1, $2, $3, $4, $5, $6)"
                  " ON CONFLICT (player, request_key) DO UPDATE"
                  " SET fingerprint = $3, status = $4, resource = $5, created_at = $6",
                  ARGS(INT(receipt->player), TEXT(receipt->request_key), TEXT(receipt->fingerprint),
                       INT(receipt->status), TEXT(receipt->resource), INT(now_at)));
}
