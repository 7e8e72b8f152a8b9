#include "server/site/players/retired_names.h"

#include "db/sql.h"
#include "server/base/secrets.h"

const Table RETIRED_NAMES = {"retired_names", COLUMNS({"digest", COLUMN_TEXT}, {"player"})};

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

/* The SQL takes a digest and the player. */
static void write_each_likeness(Store *store, const char *sql, const char *name, PlayerKey player) {
    Likenesses likenesses;
    name_likenesses(name, &likenesses);
    for (int i = 0; i < likenesses.count; i++) {
        Digest digest = digest_of(likenesses.items[i]);
        sql_write(store, sql, ARGS(TEXT(digest.text), INT(player)));
    }
}

void retired_names_add(Store *store, const char *before, const Person *player) {
    write_each_likeness(store, "INSERT INTO retired_names VALUES ($1, $2) ON CONFLICT DO NOTHING",
                        before, player->key);
    write_each_likeness(store, "DELETE FROM retired_names WHERE digest = $1 AND player = $2",
                        player->name, player->key);
}
