#include "server/site/commit/carrying.h"

#include <stdio.h>

#include "db/list.h"
#include "db/players.h"
#include "db/sql.h"

enum { NAMES_SHOWN = 20 };

static void add_to_line(Carrying *carrying, const char *what, bool is_unread, const char *name) {
    CarriedLines *lines = carrying->lines;
    size_t i = 0;
    while (i < lines->count &&
           (strcmp(lines->items[i].what, what) != 0 || lines->items[i].is_unread != is_unread))
        i++;
    if (i == lines->count)
        *LIST_ADD(lines) = (CarriedLine){what, is_unread};
    CarriedLine *line = &lines->items[i];
    if (++line->count <= NAMES_SHOWN + 1 && name)
        buffer_format(&line->names, "%s%s", line->names.size ? ", " : "",
                      line->count <= NAMES_SHOWN ? name : "...");
}

void carrying_count(Carrying *carrying, const char *what, const char *name) {
    add_to_line(carrying, what, false, name);
}

void carrying_forget_failure(Store *store) {
    store_end(store);
    store_begin_reading(store);
}

bool carrying_was_read(Carrying *carrying, const char *what, const char *name) {
    Store *from = carrying->from;
    if (!store_failed(from))
        return true;
    /* PostgreSQL is more likely out of reach than damaged, and the command can be run again. */
    if (store_is_shared(from) && !store_met_damage(from)) {
        store_fail(carrying->txn->store, "cannot read the database that it replaces: %.400s",
                   store_error(from));
        return false;
    }
    add_to_line(carrying, what, true, name);
    carrying_forget_failure(from);
    return false;
}

static bool has_row(Store *store, const char *table, int64_t key, const char *id) {
    char sql[96], found[RECORD_ID_SIZE];
    snprintf(sql, sizeof sql, "SELECT id FROM %s WHERE pk = $1", table);
    return sql_scalar_text(store, sql, ARGS(INT(key)), found, sizeof found) && !strcmp(found, id);
}

bool carrying_is_decided(Carrying *carrying, const char *table, int64_t key, const char *id) {
    for (size_t i = 0; i < carrying->newer_count; i++) {
        if (has_row(carrying->newer[i], table, key, id))
            return true;
        /* What it could not say, an older one may. */
        if (store_failed(carrying->newer[i]))
            carrying_forget_failure(carrying->newer[i]);
    }
    return false;
}

bool carrying_decides(Carrying *carrying, const char *table, int64_t key, const char *id) {
    return !carrying_is_decided(carrying, table, key, id) &&
           has_row(carrying->from, table, key, id);
}

bool carrying_has_player(Carrying *carrying, PlayerKey key) {
    PlayerRecord player;
    return store_load_player(carrying->txn->store, key, &player) && !player.deleted &&
           has_row(carrying->from, "players", key, player.person.id);
}

bool carrying_knew(const Carrying *carrying, int64_t created_at) {
    return !carrying->descent.is_behind || created_at <= carrying->descent.shared_until_at;
}
