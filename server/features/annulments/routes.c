/* Annulling a match, or a player's rated wins. */
#include <stdio.h>

#include "api/emit.h"
#include "db/outcome.h"
#include "server/features/annulments/annulling.h"
#include "server/features/annulments/openapi.h"
#include "server/features/annulments/sweeps.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/moderating.h"
#include "server/site/calls/patience.h"
#include "server/site/matches/deadlines.h"
#include "server/site/players/accounts.h"

enum { LONGEST_WAIT_MS = 5000 };

bool annulments_check_note(Call *call) {
    return field_is_one_line(call->body, "note", "A note", &call->problem);
}

static bool may_act_on_players(Call *call, Store *store, const Match *match) {
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (!moderating_may_act_on(call, store, seat->player))
            return false;
    return true;
}

/* Whom the log names: the winner, or the first of a winning team. 0 if nobody won. */
static PlayerKey first_winner(const MatchRecord *record) {
    const Match *match = &record->match;
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++)
        if (seat->side == ruled_winner(record))
            return seat->player;
    return 0;
}

void annulments_write_match(Call *call, Txn *txn) {
    Snapshot *match = deadlines_load_and_flag(txn, call->parameters[0]);
    if (!match || !may_act_on_players(call, txn->store, &match->record.match))
        return;
    call_set_match(call, match);
    const MatchRecord *record = &match->record;
    if (record->match.status != MATCH_FINISHED) {
        problem_set(&call->problem, PROBLEM_MATCH_NOT_OVER, "This match has no result to annul.");
        return;
    }
    if (record->annulment.at)
        return;
    const char *note = field_text(call->body, "note");
    moderating_log(
        call, txn,
        (Act){"annul_match", first_winner(record), .match_id = record->id, .reason = note});
    call_set_match(call, annulling_do(txn, match, note, NULL));
}

typedef struct {
    int64_t key;
    Sweep sweep; /* as it was last seen */
    bool is_finished;
    Patience patience;
} AwaitedSweep;

/* It finds a player who has left too, or a cheat could escape by leaving. */
void annulments_write_player(Call *call, Txn *txn) {
    PlayerRecord player;
    if (!account_find(txn->store, call->parameters[0], &player, &call->problem) ||
        !moderating_may_act_on(call, txn->store, player.person.key))
        return;
    Sweep sweep = {.player = player.person.key,
                   .asked_by = call_player(call),
                   .since_at = field_integer(call->body, "since", 0)};
    const char *note = field_text(call->body, "note");
    snprintf(sweep.note, sizeof sweep.note, "%s", note ? note : "");
    CALL_NEW_STATE(call, AwaitedSweep, NULL)->key = sweeps_begin(txn, sweep);
}

static void read_sweep(Call *call, Reading *reading) {
    AwaitedSweep *awaited = CALL_STATE(call, AwaitedSweep);
    awaited->is_finished = store_load_sweep(reading->store, awaited->key, &awaited->sweep) &&
                           !awaited->sweep.next_news;
}

static void answer_once_finished(Call *call) {
    AwaitedSweep *awaited = CALL_STATE(call, AwaitedSweep);
    call->problem.code = 0; /* of a look that failed, which takes nothing from what is stored */
    if (!awaited->is_finished &&
        patience_wait(&awaited->patience, call, LONGEST_WAIT_MS, annulments_answer_player))
        return;
    emit_object(&call->out, NULL);
    emit_integer(&call->out, "annulled", awaited->sweep.annulled);
    emit_integer(&call->out, "skipped", awaited->sweep.skipped);
    emit_bool(&call->out, "finished", awaited->is_finished);
    emit_object_end(&call->out);
    answer_json(call);
}

void annulments_answer_player(Call *call) {
    call->on_problem = answer_once_finished;
    call_read(call, read_sweep, answer_once_finished);
}
