/* An organiser's word on one game. */
#include "server/features/tournaments/rulings.h"
#include "server/features/tournaments/routes/showing.h"
#include "server/site/calls/answer.h"
#include "server/site/calls/limits.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/routes/match_fields.h"

static const char *const WINNERS[] = {"x", "o", NULL};

#define WINNER_FIELD                                                                               \
    { "winner", FIELD_CHOICE, .required = true, .nullable = true, .choices = WINNERS }

static const Field ADJUDICATE_BODY[] = {WINNER_FIELD, {0}};

static void write_adjudication(Call *call, Txn *txn) {
    Snapshot *match = deadlines_load_and_flag(txn, call->parameters[0]);
    if (match)
        call_set_match(call, rulings_adjudicate(txn, match, tournament_actor(call),
                                                match_fields_side(call->body, "winner")));
}

static void post_adjudicate(Call *call) {
    call_write(call, write_adjudication, answer_match);
}

static const Field CORRECT_BODY[] = {WINNER_FIELD, {"note", FIELD_TEXT, 0, 200}, {0}};

static void write_correction(Call *call, Txn *txn) {
    Snapshot *match = deadlines_load_and_flag(txn, call->parameters[0]);
    if (match)
        call_set_match(call, rulings_correct(txn, match, tournament_actor(call),
                                             match_fields_side(call->body, "winner"),
                                             field_text(call->body, "note")));
}

static void post_correct(Call *call) {
    if (match_fields_one_line(call, "note", "A note") && limits_spend(call, RATE_RULINGS, NULL, 1))
        call_write(call, write_correction, answer_match);
    else
        answer_problem(call);
}

const Route RULING_ROUTES[] = {
    {"POST", "/v1/matches/{id}/adjudicate", post_adjudicate, ACCESS_PLAYER_OR_ADMIN,
     ADJUDICATE_BODY, FORMAT_QUERY, .is_play = true},
    {"POST", "/v1/matches/{id}/correct", post_correct, ACCESS_PLAYER_OR_ADMIN, CORRECT_BODY,
     FORMAT_QUERY},
    {0},
};
