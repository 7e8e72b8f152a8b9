#include "server/site/matches/saving.h"

#include "db/changes.h"
#include "db/matches.h"
#include "db/news.h"
#include "db/restores.h"
#include "db/scores.h"
#include "server/base/secrets.h"
#include "server/site/matches/schedule.h"

static void stage(Txn *txn, const Snapshot *before, Snapshot *after) {
    const Match *match = &after->record.match, *was = before ? &before->record.match : NULL;
    bool begins_turn = match->status == MATCH_ACTIVE && !match->is_hosted &&
                       (!was || was->status != MATCH_ACTIVE || was->ply != match->ply);
    txn_stage_match(txn, before, after, begins_turn);
    if (!before)
        features_tell(txn, (Event){EVENT_MATCH_MADE, .match = after});
    if (match_awaits_start(match) && was && !match_awaits_start(was))
        features_tell(txn, (Event){EVENT_MATCH_FILLED, .match = after});
    if (begins_turn)
        features_tell(txn, (Event){EVENT_TURN_BEGAN, .match = after});
    if (was && match->status == MATCH_ACTIVE && match->draw_offer != SIDE_NONE &&
        match->draw_offer != was->draw_offer)
        features_tell(txn, (Event){EVENT_DRAW_OFFERED, .match = after});
}

Snapshot *saving_new(Txn *txn, Snapshot *snapshot) {
    MatchRecord *record = &snapshot->record;
    secret_new_id(record->id);
    record->version = 1;
    record->created_at = txn->now_at;
    if (!record->moves)
        match_record_add_move(record, "");
    schedule_arm(txn, NULL, record);
    store_add_match(txn->store, record);
    stage(txn, NULL, snapshot);
    return snapshot;
}

static void tell_absent(Txn *txn, const MatchRecord *record) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        store_add_match_news(txn->store, seat->player, record->key, record->seq > 0);
}

static void finish(Txn *txn, MatchRecord *record) {
    record->finished_at = txn->now_at;
    EACH_FEATURE_WITH (decide_ending, feature)
        feature->decide_ending(txn, record);
    if (record->match.status != MATCH_FINISHED)
        return;
    txn->result_count++;
    record->seq = store_next_match_seq(txn->store);
    store_add_change(txn->store, record->key);
    store_count_result(txn->store, record);
}

Snapshot *saving_change(Txn *txn, const Snapshot *before, Snapshot *after,
                        const MoveTiming *timings) {
    MatchRecord *record = &after->record;
    record->version++;
    txn->move_count += record->match.ply - before->record.match.ply;
    bool ends = match_is_over(&record->match) && !match_is_over(&before->record.match);
    if (ends)
        finish(txn, record);
    schedule_arm(txn, &before->record, record);
    store_save_match(txn->store, &before->record, record, timings);
    if (ends)
        tell_absent(txn, record);
    else if (match_is_over(&record->match))
        store_add_later_news(txn->store, record->key);
    stage(txn, before, after);
    if (ends)
        features_tell(txn, (Event){EVENT_MATCH_ENDED, .match = after});
    return after;
}

static void revise(Txn *txn, const Snapshot *before, Snapshot *after) {
    store_recount_result(txn->store, &before->record, &after->record);
    store_add_change(txn->store, after->record.key);
    saving_change(txn, before, after, NULL);
}

Snapshot *saving_revision(Txn *txn, const Snapshot *before, Snapshot *after) {
    store_save_correction(txn->store, &after->record);
    revise(txn, before, after);
    features_tell(txn, (Event){EVENT_MATCH_REVISED, .match = after});
    return after;
}

Snapshot *saving_annulment(Txn *txn, const Snapshot *before, Snapshot *after,
                           const Series *series) {
    store_save_annulment(txn->store, &after->record);
    revise(txn, before, after);
    features_tell(
        txn, (Event){EVENT_MATCH_REVISED, .match = after, .is_annulment = true, .series = series});
    return after;
}

Snapshot *saving_quietly(Txn *txn, const Snapshot *before, Snapshot *after) {
    store_save_match(txn->store, &before->record, &after->record, NULL);
    stage(txn, before, after);
    return after;
}
