#include "server/features/follows/store.h"

#include "db/list.h"
#include "db/sql.h"

bool store_is_following(Store *store, PlayerKey player, PlayerKey followed) {
    return sql_scalar(store, "SELECT 1 FROM follows WHERE player = $1 AND followed = $2",
                      ARGS(INT(player), INT(followed)), 0);
}

void store_set_following(Store *store, PlayerKey player, PlayerKey followed, bool is_following) {
    sql_write(store,
              is_following ? "INSERT INTO follows VALUES ($1, $2) ON CONFLICT DO NOTHING"
                           : "DELETE FROM follows WHERE player = $1 AND followed = $2",
              ARGS(INT(player), INT(followed)));
}

int store_count_followed(Store *store, PlayerKey player) {
    return (int)sql_scalar(store, "SELECT count(*) FROM follows WHERE player = $1",
                           ARGS(INT(player)), 0);
}

Followed store_list_followed(Store *store, PlayerKey player, PlayerKey after) {
    Followed followed = {0};
    for (SqlRows rows = sql_query(
             store,
             "SELECT followed FROM follows WHERE player = $1 AND followed > $2 ORDER BY followed",
             ARGS(INT(player), INT(after)));
         sql_next(&rows);)
        *LIST_ADD(&followed) = sql_integer(&rows);
    return followed;
}

bool store_forget_some_follows(Store *store, PlayerKey player) {
    PlayerKey last_followed =
        sql_scalar(store,
                   "SELECT max(followed) FROM (SELECT followed FROM follows WHERE player = $1"
                   " ORDER BY followed LIMIT 64) AS first_followed",
                   ARGS(INT(player)), 0);
    PlayerKey last_follower =
        sql_scalar(store,
                   "SELECT max(player) FROM (SELECT player FROM follows WHERE followed = $1"
                   " ORDER BY player LIMIT 64) AS first_followers",
                   ARGS(INT(player)), 0);
    sql_write(store, "DELETE FROM follows WHERE player = $1 AND followed <= $2",
              ARGS(INT(player), INT(last_followed)));
    sql_write(store, "DELETE FROM follows WHERE followed = $1 AND player <= $2",
              ARGS(INT(player), INT(last_follower)));
    return last_followed || last_follower;
}

/* clang-format off */
static const Share SHARED[] = {
    {"follows", "follows s WHERE player = $1", BY({"followed"}),
     SHOWN(PERSON_SHOWN("player", "s.followed"))},
    {0},
};
/* clang-format on */

const Schema FOLLOWS_SCHEMA = {
    .tables = TABLES(&(Table){"follows", COLUMNS({"player"}, {"followed"})}),
    .circle = {INVITATIONS_FROM_FOLLOWED,
               "(SELECT count(*) FROM follows WHERE player = invitee.pk AND followed = sender.pk)"
               " > 0"},
    .shares = SHARED,
};
