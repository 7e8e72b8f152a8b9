#include "db/share_rows.h"

#include "common/buffer.h"

SqlRows share_query(Store *store, const Share *share, int64_t player, const SharePlace *after,
                    int limit) {
    SqlValue values[1 + SHARE_MAX_KEYS] = {INT(player)};
    int count = 0;
    Buffer keys = {0}, parameters = {0}, sql = {0};
    for (const ShareKey *key = share->keys; key && key->sql; key++, count++) {
        buffer_format(&keys, "%s%s", count ? ", " : "", key->sql);
        buffer_format(&parameters, "%s$%d", count ? ", " : "", count + 2);
        values[count + 1] = key->is_text ? TEXT(after->texts[count])
                                         : INT(after->has_begun ? after->numbers[count] : -1);
    }
    buffer_format(&sql, "SELECT %s", count ? keys.data : "");
    for (const Shown *shown = share->shown; shown->name; shown++)
        buffer_format(&sql, "%s%s", count || shown != share->shown ? ", " : "",
                      shown->sql ? shown->sql : shown->name);
    buffer_format(&sql, " FROM %s", share->rows);
    if (count)
        buffer_format(&sql, " AND (%s) > (%s) ORDER BY %s LIMIT %d", keys.data, parameters.data,
                      keys.data, limit);
    SqlRows rows = sql_query(store, sql.data, (SqlArguments){values, count + 1});
    buffer_free(&keys);
    buffer_free(&parameters);
    buffer_free(&sql);
    return rows;
}

bool share_next(SqlRows *rows, const Share *share, SharePlace *place) {
    if (!sql_next(rows))
        return false;
    place->has_begun = true;
    for (int i = 0; share->keys && share->keys[i].sql; i++) {
        if (share->keys[i].is_text)
            sql_copy_text(rows, place->texts[i], SHARE_KEY_SIZE);
        else
            place->numbers[i] = sql_integer(rows);
    }
    return true;
}
