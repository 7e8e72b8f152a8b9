#include "db/refusals.h"

#include "db/sql.h"

const Table REFUSALS = {"refusals",
                        COLUMNS({"sender"}, {"refuser"}, {"offer"}, {"number"}, {"refused_at"})};

#define ALIKE " FROM refusals WHERE sender = $1 AND refuser = $2 AND offer = $3"

void store_add_refusal(Store *store, const Refusal *refusal, int64_t now_at) {
    sql_write(store,
              "DELETE FROM refusals WHERE (sender, refuser, offer, number) IN"
              " (SELECT sender, refuser, offer, number FROM refusals WHERE refused_at <= $1"
              " ORDER BY refused_at LIMIT 16)",
              ARGS(INT(now_at - REFUSAL_LIFE_MS)));
    sql_write_one(
        store, "INSERT INTO refusals SELECT $1, $2, $3, coalesce(max(number), 0) + 1, $4" ALIKE,
        ARGS(INT(refusal->sender), INT(refusal->refuser), INT(refusal->offer), INT(now_at)));
}

int64_t store_find_refusal(Store *store, const Refusal *refusal, int count) {
    return sql_scalar(
        store, "SELECT refused_at" ALIKE " ORDER BY number DESC LIMIT 1 OFFSET $4",
        ARGS(INT(refusal->sender), INT(refusal->refuser), INT(refusal->offer), INT(count - 1)), 0);
}
