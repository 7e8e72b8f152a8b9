/* A puzzle by its id, attempts at it, and its solution. Each reads one row, and stores nothing. */
#include "api/wording.h"
#include "server/features/puzzles/openapi.h"
#include "server/features/puzzles/store.h"
#include "server/features/puzzles/view.h"
#include "server/site/calls/answer.h"
#include "server/site/matches/routes/match_fields.h"

typedef struct {
    PuzzleRecord record;
    Match position;
    PuzzleSolution solution;
} Solving;

/* NULL sets the problem. */
static Solving *load(Call *call, Reading *reading) {
    Solving *solving = CALL_NEW_STATE(call, Solving, NULL);
    if (!store_load_puzzle(reading->store, call->parameters[0], &solving->record))
        problem_set(&call->problem, PROBLEM_NOT_FOUND, "There is no puzzle with the id %s.",
                    wording_quote(call->parameters[0]).text);
    else if (!puzzle_record_replay(&solving->record, &solving->position, &solving->solution))
        problem_set(&call->problem, PROBLEM_INTERNAL, "The stored puzzle is damaged.");
    return call->problem.code ? NULL : solving;
}

void puzzles_read_one(Call *call, Reading *reading) {
    const Solving *solving = load(call, reading);
    if (solving)
        puzzle_emit(&call->out, &solving->record);
}

void puzzles_read_solution(Call *call, Reading *reading) {
    const Solving *solving = load(call, reading);
    if (solving)
        puzzle_emit_solution(&call->out, solving->position.game, &solving->solution);
}

static void refuse_move(Call *call) {
    match_fields_refuse_move(call, &CALL_STATE(call, Solving)->position);
}

/* `number` counts the solver's moves from 1. */
static bool play_solvers_move(Call *call, Match *position, int number) {
    const char *move = field_list_item(call->body, "moves", (size_t)number - 1);
    char reason[GAME_REASON_SIZE];
    if (match_replay_move(position, move, reason))
        return true;
    call->on_problem = refuse_move;
    problem_set(&call->problem, PROBLEM_ILLEGAL_MOVE, "Your move %d, %s, is not legal: %s.", number,
                wording_quote(move).text, reason);
    return problem_name_rule(&call->problem, game_name_rule(position->game, reason));
}

static void judge(Call *call, Solving *solving) {
    Match *position = &solving->position;
    int count = (int)field_list_size(call->body, "moves"), plies = 0;
    PuzzleStatus status = PUZZLE_CONTINUE;
    PuzzleLine played = {0};
    for (int number = 1; number <= count; number++) {
        if (status != PUZZLE_CONTINUE) {
            problem_field(&call->problem, "moves",
                          "Move %d %s, so none can follow it. Send only your own moves, without "
                          "the replies.",
                          number - 1, status == PUZZLE_SOLVED ? "solves the puzzle" : "is wrong");
            return;
        }
        if (!play_solvers_move(call, position, number))
            return;
        played.moves[plies++] = position->last_move;
        status = puzzle_judge(&solving->solution, &played, plies);
        if (status == PUZZLE_CONTINUE) {
            position->game->play(&position->state, played.moves[plies++]);
            position->ply++;
        }
    }
    puzzle_emit_verdict(&call->out, position->game, status, played.moves[plies - 1]);
}

bool puzzles_check_attempt(Call *call) {
    return field_list_size(call->body, "moves") > 0 ||
           problem_field(&call->problem, "moves", "An attempt needs at least your first move.");
}

void puzzles_read_attempt(Call *call, Reading *reading) {
    Solving *solving = load(call, reading);
    if (solving)
        judge(call, solving);
}
