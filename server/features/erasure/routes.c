/* A moderator erases what was written in a match. */
#include "server/features/erasure/notes.h"
#include "server/features/erasure/openapi.h"
#include "server/site/calls/moderating.h"

bool erasure_check_request(Call *call) {
    return moderating_check_reason(call);
}

static bool may_erase_correction(Call *call, Store *store, const Correction *correction) {
    if (correction->by)
        return moderating_may_act_on(call, store, correction->by);
    return call->is_admin ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "The admin wrote this correction, so only the admin may erase its note.") ||
           problem_name_rule(&call->problem, "admin_only");
}

void erasure_write_match_text(Call *call, Txn *txn) {
    const Snapshot *match = txn_match_unchecked(txn, call->parameters[0]);
    if (!match)
        return;
    const MatchRecord *record = &match->record;
    const Correction *correction = &record->correction;
    if ((!record->note && !correction->note) ||
        (record->note && !moderating_may_act_on(call, txn->store, record->ended_by)) ||
        (correction->note && !may_erase_correction(call, txn->store, correction)))
        return;
    notes_replace(txn, match, NULL, NULL);
    moderating_log(call, txn,
                   (Act){"erase_text", record->note ? record->ended_by : correction->by, record->id,
                         record->tournament_id});
}
