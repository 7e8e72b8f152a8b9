#include "server/site/calls/moderating.h"

#include "db/players.h"

bool moderating_check_reason(Call *call) {
    return field_is_one_line(call->body, "reason", "A reason", &call->problem);
}

bool moderating_may_act_on(Call *call, Store *store, PlayerKey player) {
    PlayerRecord record;
    return call->is_admin || !store_load_player(store, player, &record) || !record.moderator ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN,
                       "%s is a moderator, so only the admin may do this.", record.person.name) ||
           problem_name_rule(&call->problem, "admin_only");
}

void moderating_log(Call *call, Txn *txn, Act act) {
    act.at = txn->now_at;
    act.by = call_player(call);
    if (!act.reason)
        act.reason = field_text(call->body, "reason");
    store_add_act(txn->store, act);
}
