/* Each stored review must go with its match. */
#include <stdlib.h>

#include "db/matches.h"
#include "server/features/computer/reviews.h"
#include "server/features/computer/store.h"
#include "server/site/audit/audit.h"

static bool review_fits(Store *store, const MatchRecord *record) {
    Review review = store_load_review(store, record->key);
    bool fits = record->match.status == MATCH_FINISHED && review.count == record->match.ply;
    Match position = record->match;
    match_rewind(&position);
    const char *moves = record->moves;
    char move[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    for (const Verdict *verdict = review.items; fits && position.ply < review.count; verdict++)
        fits = verdict->value <= verdict->best_value &&
               position.game->parse_move(&position.state, verdict->best_move, &(GameMove){0},
                                         reason) &&
               match_next_move_text(&moves, move) && match_replay_move(&position, move, reason);
    free(review.items);
    return fits;
}

void reviews_audit(Audit *audit) {
    for (int64_t key = 0; (key = store_next_reviewed(audit->store, key));) {
        char id[RECORD_ID_SIZE];
        MatchRecord record;
        if (!store_find_match_id(audit->store, key, id) ||
            store_load_match(audit->store, id, &record) != LOAD_FOUND)
            continue; /* that has been reported already */
        if (!review_fits(audit->store, &record) && !store_failed(audit->store))
            audit_report(audit, "match %s: its review does not go with its moves", id);
        match_record_free(&record);
    }
}
