/* What a player does in one match. */
#include "server/site/matches/play.h"

#include "api/match_view.h"
#include "server/site/calls/answer.h"
#include "server/site/matches/aborting.h"
#include "server/site/matches/deadlines.h"
#include "server/site/matches/routes/match_fields.h"

static Snapshot *find_match(Call *call, Txn *txn) {
    return deadlines_load_and_flag(txn, call->parameters[0]);
}

static const Field MOVE_BODY[] = {
    {"move", FIELD_TEXT, .required = true},
    {"ply", FIELD_INTEGER, 0, INT32_MAX},
    {0},
};

typedef struct {
    int ply;
    char text[];
} Move;

static void write_move(Call *call, Txn *txn) {
    const Move *move = call->scratch;
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, play_move(txn, match, call_player(call), move->text, move->ply).match);
}

/* The body is a dozen small blocks, which are far cheaper to free now than after the commit. */
static void post_move(Call *call) {
    const char *text = field_text(call->body, "move");
    size_t size = strlen(text) + 1;
    Move *move = call_scratch(call, sizeof *move + size, NULL);
    move->ply = (int)field_integer(call->body, "ply", PLY_UNSTATED);
    memcpy(move->text, text, size);
    json_decref(call->body);
    call->body = NULL;
    call_write(call, write_move, answer_match);
}

static const Field JOIN_BODY[] = {SIDE_FIELD, {0}};

static void write_join(Call *call, Txn *txn) {
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, seating_join(txn, match, call_player(call),
                                          match_fields_side(call->body, "side")));
}

static void post_join(Call *call) {
    call_write(call, write_join, answer_match);
}

static const Field RESIGN_BODY[] = {
    {"cause", FIELD_CHOICE, .choices = RESIGN_CAUSE_NAMES + 1},
    {"detail", FIELD_TEXT, 0, 200},
    {0},
};

static void write_resign(Call *call, Txn *txn) {
    ResignCause cause =
        (ResignCause)(field_choice(call->body, "cause", RESIGN_CAUSE_NAMES + 1) + 1);
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, play_resign(txn, match, call_player(call), cause,
                                         field_text(call->body, "detail")));
}

static void post_resign(Call *call) {
    if (match_fields_one_line(call, "detail", "A detail"))
        call_write(call, write_resign, answer_match);
    else
        answer_problem(call);
}

static const Field ABORT_BODY[] = {{"note", FIELD_TEXT, 0, 200}, {0}};

static void write_abort(Call *call, Txn *txn) {
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call,
                       aborting_ask(txn, match, call_player(call), field_text(call->body, "note")));
}

static void post_abort(Call *call) {
    if (match_fields_one_line(call, "note", "A note"))
        call_write(call, write_abort, answer_match);
    else
        answer_problem(call);
}

static void write_leave(Call *call, Txn *txn) {
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, aborting_leave(txn, match, call_player(call)));
}

static void post_leave(Call *call) {
    call_write(call, write_leave, answer_match);
}

static const char *const DRAW_ACTIONS[] = {"offer", "accept", "decline", NULL};
static const Field DRAW_BODY[] = {
    {"action", FIELD_CHOICE, .required = true, .choices = DRAW_ACTIONS},
    {0},
};

static void write_draw(Call *call, Txn *txn) {
    DrawAction action = (DrawAction)field_choice(call->body, "action", DRAW_ACTIONS);
    Snapshot *match = find_match(call, txn);
    if (match)
        call_set_match(call, play_draw(txn, match, call_player(call), action));
}

static void post_draw(Call *call) {
    call_write(call, write_draw, answer_match);
}

const Route PLAY_ROUTES[] = {
    {"POST", "/v1/matches/{id}/moves", post_move, ACCESS_PLAYER, MOVE_BODY, FORMAT_QUERY,
     .is_play = true},
    {"POST", "/v1/matches/{id}/join", post_join, ACCESS_PLAYER, JOIN_BODY, FORMAT_QUERY,
     .is_play = true},
    {"POST", "/v1/matches/{id}/resign", post_resign, ACCESS_PLAYER, RESIGN_BODY, FORMAT_QUERY,
     .is_play = true},
    {"POST", "/v1/matches/{id}/abort", post_abort, ACCESS_PLAYER, ABORT_BODY, FORMAT_QUERY,
     .is_play = true},
    {"POST", "/v1/matches/{id}/leave", post_leave, ACCESS_PLAYER, NULL, FORMAT_QUERY,
     .is_play = true},
    {"POST", "/v1/matches/{id}/draw", post_draw, ACCESS_PLAYER, DRAW_BODY, FORMAT_QUERY,
     .is_play = true},
    {0},
};
