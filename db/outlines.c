#include "db/outlines.h"

#include "db/columns.h"

PlayerKey store_find_outline(Store *store, const char *outline, PlayerKey owner) {
    return sql_scalar(store,
                      "SELECT pk FROM players WHERE folded_name = $1 AND pk <> $2 UNION ALL"
                      " SELECT player FROM outlines WHERE outline = $1 AND player <> $2 LIMIT 1",
                      ARGS(TEXT(outline), INT(owner)), 0);
}

void store_add_outline(Store *store, PlayerKey player, const char *outline) {
    sql_write(store, "INSERT INTO outlines VALUES ($1, $2) ON CONFLICT DO NOTHING",
              ARGS(TEXT(outline), INT(player)));
}

void store_remove_outlines(Store *store, PlayerKey player) {
    sql_write(store, "DELETE FROM outlines WHERE player = $1", ARGS(INT(player)));
}

int store_list_without_outlines(Store *store, Person *people, int limit) {
    SqlRows rows = sql_query(store,
                             "SELECT " PERSON_COLUMNS " FROM (SELECT player FROM outlines"
                             " WHERE outline = '' LIMIT $1) o CROSS JOIN players p"
                             " WHERE p.pk = o.player",
                             ARGS(INT(limit)));
    int count = 0;
    while (sql_next(&rows))
        people[count++] = columns_person(&rows);
    return count;
}
