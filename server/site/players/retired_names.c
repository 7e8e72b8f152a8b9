#include "server/site/players/retired_names.h"

#include "db/rows.h"
#include "server/base/secrets.h"

const Table RETIRED_NAMES = {"retired_names", COLUMNS({"digest", MEMBER(RetiredName, digest), KEY},
                                                      {"player", MEMBER(RetiredName, player)})};

typedef struct {
    char text[RECORD_DIGEST_SIZE];
} Digest;

static Digest digest_of(const char *likeness) {
    Digest digest;
    secret_digest((const char *const[]){"retired name", likeness, NULL}, digest.text);
    return digest;
}

bool retired_names_include(Store *store, const Likenesses *likenesses, PlayerKey except) {
    for (int i = 0; i < likenesses->count; i++) {
        Digest digest = digest_of(likenesses->items[i]);
        if (sql_scalar(store, "SELECT 1 FROM retired_names WHERE digest = $1 AND player <> $2",
                       ARGS(TEXT(digest.text), INT(except)), 0))
            return true;
    }
    return false;
}

bool retired_names_load_next(Store *store, RetiredName *name) {
    RetiredName after = *name;
    return rows_first(
        rows_query(store, &RETIRED_NAMES,
                   "SELECT {columns} FROM retired_names WHERE digest > $1 ORDER BY digest LIMIT 1",
                   ARGS(TEXT(after.digest))),
        name);
}

bool retired_names_has(Store *store, const RetiredName *name) {
    return sql_scalar(store, "SELECT 1 FROM retired_names WHERE digest = $1",
                      ARGS(TEXT(name->digest)), 0);
}

void retired_names_set(Store *store, const RetiredName *name, bool is_retired) {
    sql_write(store,
              is_retired ? "INSERT INTO retired_names VALUES ($1, $2) ON CONFLICT DO NOTHING"
                         : "DELETE FROM retired_names WHERE digest = $1 AND player = $2",
              ARGS(TEXT(name->digest), INT(name->player)));
}

static void set_each_likeness(Store *store, const char *name, PlayerKey player, bool is_retired) {
    Likenesses likenesses;
    name_likenesses(name, &likenesses);
    for (int i = 0; i < likenesses.count; i++) {
        RetiredName retired = {.player = player};
        memcpy(retired.digest, digest_of(likenesses.items[i]).text, sizeof retired.digest);
        retired_names_set(store, &retired, is_retired);
    }
}

void retired_names_add(Store *store, const char *before, const Person *player) {
    set_each_likeness(store, before, player->key, true);
    set_each_likeness(store, player->name, player->key, false);
}
