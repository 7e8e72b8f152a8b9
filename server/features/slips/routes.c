/* A new slip for a pupil who has lost theirs. */
#include "api/emit.h"
#include "api/wording.h"
#include "db/players.h"
#include "server/features/slips/openapi.h"
#include "server/features/slips/slip.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/features/tournaments/store/rosters.h"
#include "server/site/calls/idempotency.h"
#include "server/site/calls/moderating.h"
#include "server/site/players/accounts.h"

typedef struct {
    PlayerRecord pupil;
    RosterEntry entry;
    Slip slip;
} Giving;

static void clear_giving(Call *call) {
    roster_entry_free(&CALL_STATE(call, Giving)->entry);
}

/* The id goes first, since anybody may take another's id as their name. */
static bool find_pupil(Call *call, Store *store, PlayerRecord *pupil) {
    const char *wanted = field_text(call->body, "player");
    return store_find_player_by_id(store, wanted, pupil) ||
           account_find(store, wanted, pupil, &(Problem){0}) ||
           problem_field(&call->problem, "player", "No player has the name or the id %s.",
                         wording_quote(wanted).text);
}

static bool may_give(Call *call, Store *store, const TournamentRecord *tournament, Giving *giving) {
    const PlayerRecord *pupil = &giving->pupil;
    if (!store_load_roster_entry(store, tournament->key, pupil->person.key, &giving->entry))
        return problem_field(&call->problem, "player",
                             "%s is not on this tournament's roster. Ask in a tournament whose "
                             "roster has them, or send a list with their row.",
                             pupil->person.name) ||
               problem_name_rule(&call->problem, "not_on_roster");
    SlipRefusal refusal = slip_load_refusal(store, tournament, tournament_actor(call), pupil);
    return refusal == SLIP_ALLOWED ||
           problem_set(&call->problem, PROBLEM_FORBIDDEN, "%s", slip_refusal_text(refusal)) ||
           problem_name_rule(&call->problem, slip_refusal_rule(refusal));
}

/* A repeat finds its pupil by the first token, so it holds even if the name is now another's. */
void slips_write(Call *call, Txn *txn) {
    Giving *giving = CALL_NEW_STATE(call, Giving, clear_giving);
    TournamentRecord tournament;
    if (!tournament_find_own(call, txn->store, &tournament))
        return;
    char token[TOKEN_SIZE];
    bool is_repeat = idempotency_is_token_repeat(call, txn, token, &giving->pupil);
    if (call->problem.code || (!is_repeat && !find_pupil(call, txn->store, &giving->pupil)) ||
        !may_give(call, txn->store, &tournament, giving))
        return;
    giving->slip = slip_of_token(token, tournament.id);
    if (is_repeat)
        return;
    giving->slip.record.player = giving->pupil.person.key;
    account_recover(txn, &giving->pupil, &giving->slip.record);
    if (call->is_admin)
        moderating_log(call, txn,
                       (Act){"run_tournament", giving->pupil.person.key,
                             .tournament_id = tournament.id, .detail = "slip"});
    call->status = 201;
    idempotency_keep(call, txn, NULL);
}

void slips_answer(Call *call) {
    const Giving *giving = CALL_STATE(call, Giving);
    Buffer link = slip_link(&giving->slip, http_header(call->exchange, "Host"),
                            http_header(call->exchange, "X-Forwarded-Proto"));
    Buffer qr = slip_qr(link.data), *out = &call->out;
    emit_object(out, NULL);
    emit_text(out, "player", giving->pupil.person.name);
    emit_text(out, "player_id", giving->pupil.person.id);
    emit_text_or_null(out, "label", giving->entry.label);
    emit_text_or_null(out, "external_id", giving->entry.external_id);
    emit_text(out, "token", giving->slip.token);
    emit_text(out, "link", link.data);
    emit_text(out, "code", giving->slip.code.text);
    emit_text_or_null(out, "qr", qr.data);
    emit_object_end(out);
    buffer_free(&link);
    buffer_free(&qr);
    answer_json(call);
}
