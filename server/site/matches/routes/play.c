/* What a player does in one match. */
#include "server/site/matches/play.h"

#include "server/site/calls/answer.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/offers.h"
#include "server/site/matches/openapi.h"
#include "server/site/matches/routes/match_fields.h"

static Snapshot *find_match(Call *call, Txn *txn) {
    return deadlines_load_and_flag(txn, call->parameters[0]);
}

typedef struct {
    int ply;
    char text[];
} Move;

static void write_move(Call *call, Txn *txn) {
    const Move *move = CALL_STATE(call, Move);
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, play_move(txn, match, call_player(call), move->text, move->ply).match);
}

/* The body is a dozen small blocks, which are far cheaper to free now than after the commit. */
void actions_move(Call *call) {
    const char *text = field_text(call->body, "move");
    size_t size = strlen(text) + 1;
    Move *move = call_new_state(call, "Move", sizeof *move + size, NULL);
    move->ply = (int)field_integer(call->body, "ply", PLY_UNSTATED);
    memcpy(move->text, text, size);
    json_decref(call->body);
    call->body = NULL;
    call_write(call, write_move, answer_match);
}

void actions_write_join(Call *call, Txn *txn) {
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, seating_join(txn, match, call_player(call),
                                          match_fields_side(call->body, "side")));
}

bool actions_check_resign(Call *call) {
    return field_is_one_line(call->body, "detail", "A detail", &call->problem);
}

void actions_write_resign(Call *call, Txn *txn) {
    ResignCause cause = (ResignCause)(field_choice(call->body, "cause", RESIGN_CAUSES) + 1);
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, play_resign(txn, match, call_player(call), cause,
                                         field_text(call->body, "detail")));
}

bool actions_check_abort(Call *call) {
    return field_is_one_line(call->body, "note", "A note", &call->problem);
}

void actions_write_abort(Call *call, Txn *txn) {
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call,
                       aborting_ask(txn, match, call_player(call), field_text(call->body, "note")));
}

void actions_write_leave(Call *call, Txn *txn) {
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, aborting_leave(txn, match, call_player(call)));
}

void actions_write_draw(Call *call, Txn *txn) {
    DrawAction action = (DrawAction)field_choice(call->body, "action", DRAW_ACTIONS);
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call,
                       play_draw(txn, offers_review_draw(txn, match), call_player(call), action));
}
