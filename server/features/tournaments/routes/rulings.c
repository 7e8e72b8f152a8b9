/* An organiser's word on one game. */
#include "server/features/tournaments/rulings.h"
#include "server/features/tournaments/openapi.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/routes/match_fields.h"

void rulings_write_adjudication(Call *call, Txn *txn) {
    Snapshot *match = deadlines_load_and_flag(txn, call->parameters[0]);
    if (match)
        call_set_match(call, rulings_adjudicate(txn, match, tournament_actor(call),
                                                match_fields_side(call->body, "winner")));
}

bool rulings_check_correction(Call *call) {
    return match_fields_one_line(call, "note", "A note");
}

void rulings_write_correction(Call *call, Txn *txn) {
    Snapshot *match = deadlines_load_and_flag(txn, call->parameters[0]);
    if (match)
        call_set_match(call, rulings_correct(txn, match, tournament_actor(call),
                                             match_fields_side(call->body, "winner"),
                                             field_text(call->body, "note")));
}
