#include "server/features/annulments/carrying.h"

#include <stdlib.h>

#include "db/rows.h"
#include "server/features/annulments/annulling.h"

typedef struct {
    int64_t key, seq;
    char id[RECORD_ID_SIZE];
    char *note;
} Annulled;

static const Table ANNULLED = {
    .columns = COLUMNS({"pk", MEMBER(Annulled, key)}, {"seq", MEMBER(Annulled, seq)},
                       {"id", MEMBER(Annulled, id)}, {"annulment_note", MEMBER(Annulled, note)})};

static void annul_again(Carrying *carrying, const Annulled *later) {
    Txn *txn = carrying->txn;
    /* With another `seq`, it is a match that has been played to its end a second time. */
    if (!sql_scalar(txn->store,
                    "SELECT 1 FROM matches WHERE id = $1 AND seq = $2 AND annulled_at = 0",
                    ARGS(TEXT(later->id), INT(later->seq)), 0))
        return;
    Snapshot *match = txn_match_unchecked(txn, later->id);
    if (match) {
        /* Its players have heard already, so it goes as the tail of a series, which is not told. */
        annulling_do(txn, match, later->note, &(Series){.earlier = INT64_MAX});
        carrying_count(carrying, "matches annulled", NULL);
    }
}

void annulments_carry_over(Carrying *carrying) {
    struct {
        Annulled *items;
        size_t count;
    } all = {0};
    ROWS_COLLECT(rows_query(carrying->from, &ANNULLED,
                            "SELECT {columns} FROM matches WHERE annulled_at > 0 ORDER BY pk",
                            NO_ARGS),
                 &all);
    carrying_was_read(carrying, "the list of annulled matches", NULL);
    for (size_t i = 0; i < all.count; i++) {
        annul_again(carrying, &all.items[i]);
        free(all.items[i].note);
    }
    free(all.items);
}
