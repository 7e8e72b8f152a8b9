#include "server/tools/arena/contest.h"

#include <stdio.h>

#include "rules/options.h"
#include "rules/random.h"

typedef struct {
    Board start;
    GameMove moves[CONTEST_MAX_OPENING];
    int count;
} Opening;

static void advance(Board *board, GameMove move) {
    board->game->play(&board->state, move);
    board->last_move = move;
    board->ply++;
}

static uint32_t draw(void *random, uint32_t bound) {
    return random_below(random, bound);
}

static Opening draw_opening(const Contest *contest, Random *random) {
    const Game *game = contest->game;
    GameOptions options = contest->options;
    options_complete(game, &options, draw, random);
    Opening opening = {.start.game = game};
    game->start(&opening.start.state, &options);
    for (Board board = opening.start; opening.count < contest->opening_plies; opening.count++) {
        GameMove moves[GAME_MAX_MOVES];
        int count = game->legal_moves(&board.state, moves);
        if (!count)
            break;
        opening.moves[opening.count] = moves[random_below(random, (uint32_t)count)];
        advance(&board, opening.moves[opening.count]);
    }
    return opening;
}

static void report_failure(const Player *player) {
    fprintf(stderr, "arena: %s %s\n", player->name, player->program.error);
}

static bool force_move(Player *player, const Board *board, GameMove move) {
    ProgramStatus status = player_force(player, board, move);
    char text[GAME_MOVE_TEXT_SIZE];
    board->game->format_move(move, text);
    if (status == PROGRAM_ILLEGAL)
        fprintf(stderr,
                "arena: %s played %s, though the opening offered it only %s. A program that "
                "ignores the moves it is offered needs --opening 0.\n",
                player->name, player->program.square, text);
    else if (status != PROGRAM_OK)
        report_failure(player);
    return status == PROGRAM_OK;
}

static bool play_opening(Player *const seats[2], const Opening *opening, Board *board) {
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        if (player_begin_game(seats[side]) != PROGRAM_OK) {
            report_failure(seats[side]);
            return false;
        }
    }
    for (int i = 0; i < opening->count; i++) {
        if (!force_move(seats[i % 2], board, opening->moves[i]))
            return false;
        advance(board, opening->moves[i]);
    }
    return true;
}

static GameResult play_out(Player *const seats[2], Board *board, Random random) {
    while (!board->game->result(&board->state).reason) {
        Side side = board->ply % 2 ? SIDE_O : SIDE_X;
        GameMove move = 0;
        if (player_choose(seats[side], board, random_next(&random), &move) != PROGRAM_OK) {
            report_failure(seats[side]);
            return (GameResult){TALLY_FORFEIT, side_other(side)};
        }
        advance(board, move);
    }
    return board->game->result(&board->state);
}

/* `side` is the first player's. */
static bool play_game(Contest *contest, const Opening *opening, Side side, uint64_t seed) {
    Player *seats[2] = {&contest->players[side], &contest->players[side_other(side)]};
    Board board = opening->start;
    bool has_begun = play_opening(seats, opening, &board);
    if (has_begun) {
        GameResult result = play_out(seats, &board, (Random){seed});
        tally_add(&contest->tally, result, side, board.ply);
        tally_show_progress(&contest->tally, contest->games);
    }
    player_end_game(seats[SIDE_X]);
    player_end_game(seats[SIDE_O]);
    return has_begun;
}

bool contest_run(Contest *contest) {
    Random random = {(uint64_t)contest->seed};
    while (contest->tally.games < contest->games) {
        Opening opening = draw_opening(contest, &random);
        if (!play_game(contest, &opening, SIDE_X, random_next(&random)) ||
            !play_game(contest, &opening, SIDE_O, random_next(&random)))
            return false;
    }
    return true;
}
