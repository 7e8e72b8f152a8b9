#include "server/features/moderation/carrying.h"

#include <stdlib.h>

#include "db/acts.h"
#include "db/players.h"
#include "db/site_texts.h"

#define SAME_ACT                                                                                   \
    "done_at = $1 AND action = $2 AND player = $3 AND match_id = $4 AND tournament_id = $5"        \
    " AND report_id = $6"

/* Among those whose keys are from `first` to `last`. Its texts may have been erased since. */
static bool has_act(Store *store, const Act *act, int64_t first, int64_t last) {
    return sql_scalar(store,
                      "SELECT 1 FROM acts WHERE " SAME_ACT " AND pk >= $7 AND pk <= $8 LIMIT 1",
                      ARGS(INT(act->at), TEXT(act->action), INT(act->player), TEXT(act->match_id),
                           TEXT(act->tournament_id), TEXT(act->report_id), INT(first), INT(last)),
                      0);
}

static bool is_in_both(Carrying *carrying, PlayerKey key) {
    PlayerRecord player, later;
    return !key || (store_load_player(carrying->txn->store, key, &player) &&
                    store_load_player(carrying->from, key, &later) &&
                    !strcmp(player.person.id, later.person.id));
}

/* An act cannot name somebody whom the backup does not have. But a suspension's reason is stored
 * nowhere else, so one by such a moderator becomes the admin's, who has applied it again. */
static void add_act(Carrying *carrying, Act act) {
    if (!is_in_both(carrying, act.by) && !strcmp(act.action, "suspend"))
        act.by = 0;
    if (!is_in_both(carrying, act.by) || !is_in_both(carrying, act.player))
        return;
    store_add_act(carrying->txn->store, act);
    carrying_count(carrying, "acts kept in the log of moderation", NULL);
}

/* The two logs begin alike. After that, an earlier restore may have given an act another key. */
static void carry_log(Carrying *carrying) {
    Store *store = carrying->txn->store;
    int64_t last = sql_scalar(store, "SELECT max(pk) FROM acts", NO_ARGS, 0), shared = 0;
    SqlRows rows =
        rows_query(carrying->from, &ACTS, "SELECT {columns} FROM acts ORDER BY pk", NO_ARGS);
    for (Act act; sql_next(&rows) && rows_read(&rows, &act);) {
        if (act.key == shared + 1 && act.key <= last && has_act(store, &act, act.key, act.key))
            shared++;
        else if (!has_act(store, &act, shared + 1, last))
            add_act(carrying, act);
    }
    sql_finish(&rows);
    carrying_was_read(carrying, "the log of moderation", NULL);
}

static void carry_text(Carrying *carrying, const char *name) {
    char *text = store_load_site_text(carrying->txn->store, name);
    char *later = store_load_site_text(carrying->from, name);
    if (carrying_was_read(carrying, "texts of the site", name) && strcmp(text, later) != 0) {
        store_save_site_text(carrying->txn->store, name, later);
        carrying_count(carrying, "texts of the site changed", name);
    }
    free(text);
    free(later);
}

void moderation_carry_over(Carrying *carrying) {
    static const char *const TEXTS[] = {"name", "contact", "about", "privacy", "notice", NULL};
    carry_log(carrying);
    if (carrying->newer_count || carrying->descent.is_behind)
        return;
    for (const char *const *name = TEXTS; *name; name++)
        carry_text(carrying, *name);
}
