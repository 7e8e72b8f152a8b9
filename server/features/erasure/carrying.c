#include "server/features/erasure/carrying.h"

#include <stdlib.h>

#include "db/players.h"
#include "db/rows.h"
#include "server/features/erasure/notes.h"
#include "server/features/erasure/store.h"
#include "server/features/tournaments/carrying.h"

typedef struct {
    int64_t key;
    char id[RECORD_ID_SIZE];
    int64_t status, finished_at, corrected_at;
    char *note, *correction_note;
} Written;

static const Table WRITTEN = {
    .columns =
        COLUMNS({"pk", MEMBER(Written, key)}, {"id", MEMBER(Written, id)},
                {"status", MEMBER(Written, status)}, {"finished_at", MEMBER(Written, finished_at)},
                {"corrected_at", MEMBER(Written, corrected_at)}, {"note", MEMBER(Written, note)},
                {"correction_note", MEMBER(Written, correction_note)})};

static void free_notes(Written *notes) {
    free(notes->note);
    free(notes->correction_note);
}

/* `is_same_text`: the later one was written at the same moment, so it differs only by what has been
 * erased. If it was not, nothing shows that the backup's may still be read. */
static const char *choose(const Carrying *carrying, const char *text, const char *later,
                          bool is_same_text) {
    if (carrying->descent.is_behind)
        return is_same_text && !*later ? "" : text;
    return is_same_text && *text ? later : "";
}

static void carry_notes(Carrying *carrying, const Written *notes, const Written *later) {
    bool ended_alike = notes->status == later->status && notes->finished_at == later->finished_at;
    const char *note = choose(carrying, notes->note, later->note, ended_alike);
    const char *correction_note = choose(carrying, notes->correction_note, later->correction_note,
                                         notes->corrected_at == later->corrected_at);
    if (!strcmp(note, notes->note) && !strcmp(correction_note, notes->correction_note))
        return;
    Snapshot *match = txn_match_unchecked(carrying->txn, notes->id);
    if (match) {
        notes_replace(carrying->txn, match, note, correction_note);
        carrying_count(carrying, "matches whose notes were erased", NULL);
    }
}

static bool load_next_written(Store *store, int64_t after_key, Written *notes) {
    return rows_first(rows_query(store, &WRITTEN,
                                 "SELECT {columns} FROM matches WHERE pk > $1"
                                 " AND (note <> '' OR correction_note <> '') ORDER BY pk LIMIT 1",
                                 ARGS(INT(after_key))),
                      notes);
}

static void carry_all_notes(Carrying *carrying) {
    for (Written notes = {0}; load_next_written(carrying->txn->store, notes.key, &notes);
         free_notes(&notes)) {
        Written later = {0};
        bool is_found = carrying_decides(carrying, "matches", notes.key, notes.id) &&
                        rows_first(rows_query(carrying->from, &WRITTEN,
                                              "SELECT {columns} FROM matches WHERE pk = $1",
                                              ARGS(INT(notes.key))),
                                   &later);
        if (carrying_was_read(carrying, "the notes of matches", notes.id) && is_found)
            carry_notes(carrying, &notes, &later);
        free_notes(&later);
    }
}

/* A later removal goes by the next two, to find what the restore has brought along: the names that
 * a player has had since the backup may be in a title or in the log. */

static void carry_former_names(Carrying *carrying) {
    Store *store = carrying->txn->store;
    for (PlayerKey key = 0;
         (key = sql_scalar(
              carrying->from,
              "SELECT player FROM former_names WHERE player > $1 ORDER BY player LIMIT 1",
              ARGS(INT(key)), 0));) {
        PlayerRecord player;
        FormerNames names;
        store_load_former_names(carrying->from, key, &names);
        if (!store_load_player(store, key, &player) || player.deleted ||
            !carrying_decides(carrying, "players", key, player.person.id) ||
            store_failed(carrying->from))
            continue;
        store_remove_former_names(store, key);
        for (int i = 0; i < names.count; i++)
            store_add_former_name(store, &names.items[i]);
    }
    carrying_was_read(carrying, "the list of former names", NULL);
}

static void carry_title_authors(Carrying *carrying) {
    Store *store = carrying->txn->store;
    SqlRows rows = sql_query(
        carrying->from,
        "SELECT tournament, player, written_at FROM title_authors ORDER BY tournament", NO_ARGS);
    while (sql_next(&rows)) {
        int64_t key = sql_integer(&rows), author = sql_integer(&rows),
                written_at = sql_integer(&rows);
        char id[RECORD_ID_SIZE];
        if (!sql_scalar_text(store, "SELECT id FROM tournaments WHERE pk = $1", ARGS(INT(key)), id,
                             sizeof id) ||
            !carrying_decides(carrying, "tournaments", key, id))
            continue;
        /* The title comes first, since changing it stores today as its date. */
        tournament_carry_title(carrying, key);
        store_save_title_author(store, key, carrying_has_player(carrying, author) ? author : 0,
                                written_at);
    }
    carrying_was_read(carrying, "the list of the authors of titles", NULL);
}

void erasure_carry_over(Carrying *carrying) {
    carry_all_notes(carrying);
    if (carrying->descent.is_behind)
        return;
    carry_former_names(carrying);
    carry_title_authors(carrying);
}
